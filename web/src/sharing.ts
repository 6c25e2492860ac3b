/** Links that hold code. It is all after the `#`, which no server sees. */

import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import { base64Of, bytesOf } from "./course.ts";

const MARK = "#code=";
const MAX_BYTES = 1 << 20;

export interface Shared {
  activity: string;
  /** Paths and texts. The first is shown. */
  files: [string, string][];
}

/** Absent if the code is too long for a link. */
export function linkTo(shared: Shared): string | undefined {
  const bytes = strToU8(JSON.stringify(shared));
  const packed = base64Of(deflateSync(bytes, { level: 9 }));
  const code = packed.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return bytes.length < MAX_BYTES ? new URL(MARK + code, location.href).href : undefined;
}

export function isLink(hash: string): boolean {
  return hash.startsWith(MARK);
}

/** Absent if the link is damaged. */
export function openLink(hash: string): Shared | undefined {
  try {
    const base64 = hash.slice(MARK.length).replaceAll("-", "+").replaceAll("_", "/");
    const bytes = inflateSync(bytesOf({ base64 }), { out: new Uint8Array(MAX_BYTES) });
    const { activity, files } = JSON.parse(strFromU8(bytes)) as Shared;
    const texts = files.map(([path, text]): [string, string] => [String(path), String(text)]);
    const isWhole = texts.length > 0 && texts.every(([path]) => isPlainPath(path));
    return isWhole ? { activity: String(activity), files: texts } : undefined;
  } catch {
    return undefined;
  }
}

/** Whether it leads down from the folder, by names that any system allows. */
export function isPlainPath(path: string): boolean {
  const isPlain = (name: string): boolean => /^[^.\s\\:*?"<>|][^\\:*?"<>|\p{Cc}]*$/u.test(name);
  return path.length <= 200 && path.split("/").every(isPlain);
}
