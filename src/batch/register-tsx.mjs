// Lets a worker thread load TypeScript when btlab runs from source.
import { register } from "tsx/esm/api";

register();
