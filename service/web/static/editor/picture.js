// A scan or photograph. Its size is read from its header, so that a huge one is never decoded.

const PNG = 0x89504e47;
const JPEG = 0xffd8;
/** Markers among the frame headers, C0 to CF, that are none. */
const NOT_FRAMES = [0xc4, 0xc8, 0xcc];

function header(bytes) {
  if (bytes.byteLength < 24) return null;
  if (bytes.getUint32(0) === PNG)
    return { name: "map.png", width: bytes.getUint32(16), height: bytes.getUint32(20) };
  if (bytes.getUint16(0) !== JPEG) return null;
  for (let at = 2; at + 9 <= bytes.byteLength && bytes.getUint8(at) === 0xff;) {
    const marker = bytes.getUint8(at + 1);
    if (marker >> 4 === 0xc && !NOT_FRAMES.includes(marker))
      return { name: "map.jpg", height: bytes.getUint16(at + 5), width: bytes.getUint16(at + 7) };
    at += marker === 0xff ? 1 : 2 + bytes.getUint16(at + 2);
  }
  return null;
}

export const limitsInWords = ({ picture_bytes, picture_pixels }) =>
  `${picture_bytes / 2 ** 20} MiB and ${picture_pixels / 1e6} megapixels`;

/** A copy of the file under the name that it has in a set, or an error that says why not. */
export async function readPicture(file, format) {
  const refusal = (size) =>
    new Error(`${file.name} has ${size}. The limits are ${limitsInWords(format)}: scale it down.`);
  if (file.size > format.picture_bytes) throw refusal(`${Math.ceil((file.size / 2 ** 20) * 10) / 10} MiB`);
  const content = await file.arrayBuffer();
  const found = header(new DataView(content));
  if (!found) throw new Error(`${file.name} is neither PNG nor JPEG. Save it as one of them.`);
  if (found.width * found.height > format.picture_pixels)
    throw refusal(`${found.width} by ${found.height} pixels`);
  const picture = new File([content], found.name);
  await bitmapOf(picture).catch(() => {
    throw new Error(`${file.name} is damaged, and cannot be shown.`);
  });
  return picture;
}

let latest = {};

/** Turned as its EXIF data says. The page's policy lets no `img` show a local file. */
export function bitmapOf(picture) {
  if (latest.picture !== picture) latest = { picture, bitmap: createImageBitmap(picture) };
  return latest.bitmap;
}
