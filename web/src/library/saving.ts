// Handing files to the user.

import { writeBackup } from "../store/formats";
import type { Shelf } from "../store/shelf";

/** A download needs its address for a while after the click. */
const LINGER_MS = 60_000;
/** A picture has this many pixels to each unit of its drawing. */
const PICTURE_SCALE = 2;

export function saveFile(name: string, content: BlobPart): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), LINGER_MS);
}

export async function saveBackup(shelf: Shelf): Promise<void> {
  saveFile(`cinque-${new Date().toISOString().slice(0, 10)}.json`, writeBackup(await shelf.contents()));
}

export async function toPng(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(image.width * PICTURE_SCALE, image.height * PICTURE_SCALE);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
