// A zip of uncompressed files, since a page may start only one download at a time.

const CRC = Array.from({ length: 256 }, (_, byte) => {
  let value = byte;
  for (let bit = 0; bit < 8; bit += 1) value = (value >>> 1) ^ (value & 1 ? 0xedb88320 : 0);
  return value;
});
const crc32 = (bytes) => ~bytes.reduce((crc, byte) => CRC[(crc ^ byte) & 255] ^ (crc >>> 8), -1);
const short = (value) => [value & 255, (value >>> 8) & 255];
const long = (value) => [...short(value), ...short(value >>> 16)];

/** From texts and blobs, by names in ASCII. */
export async function zip(files, now = new Date()) {
  const time = (now.getHours() << 11) | (now.getMinutes() << 5);
  const date = ((now.getFullYear() - 1980) << 9) | ((now.getMonth() + 1) << 5) | now.getDate();
  const [parts, directory] = [[], []];
  let offset = 0;
  for (const [file, content] of Object.entries(files)) {
    const bytes = new Uint8Array(await new Blob([content]).arrayBuffer());
    const name = new TextEncoder().encode(file);
    const about = [
      ...[10, 0, 0, time, date].flatMap(short),
      ...[crc32(bytes), bytes.length, bytes.length].flatMap(long),
      ...[name.length, 0].flatMap(short),
    ];
    const header = Uint8Array.from([...long(0x04034b50), ...about, ...name]);
    directory.push(...long(0x02014b50), ...short(10), ...about, ...Array(10).fill(0));
    directory.push(...long(offset), ...name);
    parts.push(header, bytes);
    offset += header.length + bytes.length;
  }
  const count = Object.keys(files).length;
  const end = [
    ...long(0x06054b50),
    ...[0, 0, count, count].flatMap(short),
    ...[directory.length, offset].flatMap(long),
    ...short(0),
  ];
  return new Blob([...parts, Uint8Array.from([...directory, ...end])], { type: "application/zip" });
}
