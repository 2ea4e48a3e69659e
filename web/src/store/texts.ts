import { signal } from "@preact/signals";
import { onChange } from "./changes";
import { readAll } from "./documents";

/** This browser's documents, for what is shown without asking the server. */
export const storedTexts = signal(readAll());

for (const change of ["data", "everything"] as const) {
  onChange(change, () => {
    storedTexts.value = readAll();
  });
}
