/** Sends the pieces to be read, and asks the store what of it is new. Nothing here saves. */
import { api, type Schemas, upload } from "@/api";
import type { Sport } from "../health/format";
import type { Given } from "./dropping";

type Preview = Schemas["ImportPreview"];
export type Answers = Partial<Record<Schemas["ImportQuestion"]["field"], string>> & { sport?: Sport };
export type Step = { label: string; value?: number; max?: number; detail?: string };

interface Context {
  timezone: string;
  signal: AbortSignal;
  onStep(step: Step): void;
}

export interface Reading {
  /** A piece is kept only if an answer could change what is read from it. */
  parts: { preview: Preview; piece?: Blob }[];
  answers: Answers;
  found: Preview;
  /** Every question so far, so that an answer can be changed. */
  asked: Schemas["ImportQuestion"][];
  unnamed: number;
  added: Schemas["Added"];
}

const NOTHING: Preview = { activities: [], days: [], skipped: [], questions: [], formats: [], unit: null, notes: [] };

function read(piece: Blob, { sport: _, ...answers }: Answers, { timezone, signal }: Context): Promise<Preview> {
  const form = new FormData();
  form.set("file", piece, "piece.zip");
  for (const [name, value] of Object.entries({ ...answers, timezone })) form.set(name, value);
  return upload("/imports/preview", form, signal);
}

const byField = (questions: Preview["questions"]) => [...new Map(questions.map((each) => [each.field, each])).values()];
const namesNoSport = ({ sport, source }: Schemas["FoundActivity-Output"]) => sport === "other" && source === "file";
export const batchOf = ({ activities, days, formats }: Preview) => ({ activities, days, formats });

async function checked(parts: Reading["parts"], answers: Answers, asked: Reading["asked"], context: Context) {
  const previews = parts.map((part) => part.preview);
  const activities = previews.flatMap((each) => each.activities);
  const found: Preview = {
    activities: activities.map((each) => (namesNoSport(each) ? { ...each, sport: answers.sport ?? "other" } : each)),
    days: previews.flatMap((each) => each.days),
    skipped: previews.flatMap((each) => each.skipped),
    questions: byField(previews.flatMap((each) => each.questions)),
    formats: [...new Set(previews.flatMap((each) => each.formats))],
    notes: [...new Set(previews.flatMap((each) => each.notes))],
    unit: previews.find((each) => each.unit)?.unit ?? null,
  };
  context.onStep({ label: "Looking for duplicates" });
  const added = await api.post("/imports", { query: { dry_run: true }, body: batchOf(found), signal: context.signal });
  const unnamed = activities.filter(namesNoSport).length;
  return { parts, answers, found, added, unnamed, asked: byField([...asked, ...found.questions]) };
}

export async function readFiles(given: Given[], context: Context): Promise<Reading> {
  context.onStep({ label: "Opening the files" });
  const { unpack, pieces } = await import("./packing");
  const { sources, skipped } = await unpack(given, context.signal);
  const parts: Reading["parts"] = [{ preview: { ...NOTHING, skipped } }];
  const report = (value: number) =>
    context.onStep({ label: "Reading", value, max: sources.length, detail: `${value} of ${sources.length} files` });
  report(0);
  for await (const { piece, done } of pieces(sources)) {
    const preview = await read(piece, {}, context);
    parts.push({ preview, piece: preview.unit || preview.questions.length ? piece : undefined });
    report(done);
  }
  return checked(parts, {}, [], context);
}

export async function answer(reading: Reading, more: Answers, context: Context): Promise<Reading> {
  context.onStep({ label: "Reading again" });
  const answers = { ...reading.answers, ...more };
  const parts = [];
  for (const { piece, preview } of reading.parts) {
    parts.push({ piece, preview: piece ? await read(piece, answers, context) : preview });
  }
  return checked(parts, answers, reading.asked, context);
}
