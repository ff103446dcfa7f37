name: hexlog

x-hexlog: &hexlog
  build: .
  init: true
  restart: unless-stopped
  environment:
    HEXLOG_REDIS_URL: redis://redis:6379/0
    HEXLOG_URL: ${HEXLOG_URL:-http://127.0.0.1:${HEXLOG_PORT:-8000}}
    # Passed on from your shell or .env file, if set.
    HEXLOG_SMTP_URL:
    HEXLOG_MAIL_FROM:
    HEXLOG_WEBHOOK_HOSTS:
    HEXLOG_WITNESSES:
    HEXLOG_WITNESS_FOR:
    HEXLOG_WITNESS_GAMES:
    HEXLOG_REGISTRATION:
    HEXLOG_REGISTRATIONS_A_DAY:
    HEXLOG_RATE_LIMIT:
    HEXLOG_TRUSTED_PROXIES:
    HEXLOG_FONT:
    HEXLOG_LOG_LEVEL:
  depends_on:
    redis:
      condition: service_healthy

services:
  redis:
    image: redis:8
    user: redis
    restart: unless-stopped
    command:
      - redis-server
      - --appendonly
      - "yes"
      - --appendfsync
      - always
      - --aof-use-rdb-preamble
      - "no"
      - --maxmemory-policy
      - noeviction
    volumes:
      - logs:/data
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 5s
      start_period: 60s

  api:
    <<: *hexlog
    command: [serve, --host, 0.0.0.0, --workers, "0"]
    ports:
      - 127.0.0.1:${HEXLOG_PORT:-8000}:8000
    volumes:
      - key:/data
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')
      interval: 10s

  worker:
    <<: *hexlog
    command: [worker]
    volumes:
      - key:/data:ro
    healthcheck:
      test: [CMD, hexlog, worker, --check]
      interval: 30s

volumes:
  logs:
  key:
