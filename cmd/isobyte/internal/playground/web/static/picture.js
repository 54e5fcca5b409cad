// Shows a buffer that holds a binary PGM (grey) or PPM (colour) file.

const header = /^P([56])\s+(\d{1,4})\s+(\d{1,4})\s+255\s/;

/** Gives nothing for bytes that are no such picture. @param {Uint8Array} bytes */
export function pictureOf(bytes) {
  const found = String.fromCharCode(...bytes.subarray(0, 64)).match(header);
  if (!found) return undefined;
  const channels = found[1] === "5" ? 1 : 3;
  const [width, height] = [Number(found[2]), Number(found[3])];
  const samples = bytes.subarray(found[0].length);
  if (width * height === 0 || samples.length < width * height * channels) return undefined;

  const image = new ImageData(width, height);
  image.data.fill(255);
  for (let pixel = 0; pixel < width * height; pixel++) {
    for (let colour = 0; colour < 3; colour++) image.data[4 * pixel + colour] = samples[channels * pixel + (colour % channels)];
  }
  const canvas = Object.assign(document.createElement("canvas"), { width, height, role: "img", ariaLabel: `A picture of ${width} by ${height}` });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}
