import { gunzipSync, gzipSync, strFromU8, strToU8 } from "fflate";

/** The id of the element in which a page carries its data. */
export const PAYLOAD_ID = "payload";

/** Data as base64, which is small, and holds nothing that HTML could read as markup. */
export function pack(data: unknown): string {
  return btoa(strFromU8(gzipSync(strToU8(JSON.stringify(data)), { mtime: 0 }), true));
}

export function unpackPayload<Data>(): Data {
  const text = document.getElementById(PAYLOAD_ID)!.textContent;
  return JSON.parse(strFromU8(gunzipSync(strToU8(atob(text), true)))) as Data;
}
