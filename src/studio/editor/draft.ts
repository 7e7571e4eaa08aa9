import * as z from "zod";

/** Text that has not been saved to a file. Each tab writes its own, so that none overwrites another's. */
const draftSchema = z.object({
  id: z.string().default(""),
  fileName: z.string(),
  text: z.string(),
  /** The version of the file that the text was edited from. A page with no server behind it has none. */
  version: z.string().optional(),
  editedAtMs: z.number().default(0),
});

export type Draft = z.output<typeof draftSchema>;

/** What a tab shows. */
export type Work = Pick<Draft, "fileName" | "text" | "version">;

/** Returns nothing for text that is not a draft. */
export function parseDraft(json: string): Draft | undefined {
  try {
    return draftSchema.parse(JSON.parse(json));
  } catch {
    return undefined;
  }
}
