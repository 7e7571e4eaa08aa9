// Zod tries `eval` as each schema is made. The page's policy forbids that, and Firefox logs it as an error.
import { config } from "zod";

config({ jitless: true });
