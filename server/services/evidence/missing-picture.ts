import sharp from "sharp";

const NOTICE = `<svg xmlns="http://www.w3.org/2000/svg" width="640" height="360">
  <rect width="640" height="360" fill="#3f4450"/>
  <g fill="#fff" font-family="sans-serif" font-size="40" text-anchor="middle">
    <text x="320" y="165">Picture not stored:</text>
    <text x="320" y="220">the disk was nearly full</text>
  </g>
</svg>`;

/** What pages show in place of each picture of a run that stored none. */
export function missingPicture(): Promise<Uint8Array> {
  return sharp(Buffer.from(NOTICE)).webp().toBuffer();
}
