FROM python:3.11-slim

COPY . /src
RUN pip install --no-cache-dir /src \
    && useradd --system --uid 10001 hexlog \
    && install --directory --owner hexlog --mode 700 /data

USER hexlog
ENV HEXLOG_DATA=/data
EXPOSE 8000
ENTRYPOINT ["hexlog"]
CMD ["serve", "--host", "0.0.0.0", "--workers", "0"]
