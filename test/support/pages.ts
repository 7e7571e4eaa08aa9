import { gunzipSync, strFromU8 } from "fflate";

/** The data that a replay's page carries, as text. */
export const payloadOf = (page) =>
  strFromU8(gunzipSync(Buffer.from(/id="payload"[^>]*>([^<]*)/.exec(page)[1], "base64")));
