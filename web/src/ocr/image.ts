/** The browser's own decoders, in place of Pillow in untypeset/ocr/photo.py. */

// The limits of untypeset/ocr/size.py, which are also within those of every browser's canvas.
const MOST_PIXELS = 16_000_000;
const LONGEST_SIDE = 30_000;
const JPEG_QUALITY = 0.95;

/** The image as a viewer shows it: turned as its camera says, and on white. */
export async function imageToJpeg(file: Blob): Promise<Uint8Array<ArrayBuffer>> {
  const image = await createImageBitmap(file);
  const scale = Math.min(
    1,
    Math.sqrt(MOST_PIXELS / (image.width * image.height)),
    LONGEST_SIDE / Math.max(image.width, image.height),
  );
  const [width, height] = [Math.ceil(image.width * scale), Math.ceil(image.height * scale)];
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext("2d")!;
  context.fillStyle = "white";
  context.fillRect(0, 0, width, height);
  context.imageSmoothingQuality = "high";
  context.drawImage(image, 0, 0, width, height);
  image.close();
  const jpeg = await canvas.convertToBlob({ type: "image/jpeg", quality: JPEG_QUALITY });
  return new Uint8Array(await jpeg.arrayBuffer());
}
