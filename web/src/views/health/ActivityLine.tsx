import type { Schemas } from "@/api";
import { formatDay } from "@/browser/time";
import { clock, joined, length, rate, SPORTS, type Units } from "./format";

export function timeOfDay(start: string): string {
  return new Date(`2000-01-01T${start}Z`).toLocaleTimeString(undefined, { timeStyle: "short", timeZone: "UTC" });
}

/** The inside of a list's row: what and when on the left, how far and how fast on the right. */
export function ActivityLine({ activity, units }: { activity: Schemas["FoundActivity-Output"]; units: Units }) {
  const { label, icon: Icon } = SPORTS[activity.sport];
  const time = activity.duration_s ? clock(activity.duration_s) : null;
  const far = length(activity, units);
  return (
    <>
      <span class={`health-sport ${activity.sport === "run" ? "tone-accent" : "tone-neutral"}`} title={label}>
        <Icon />
      </span>
      <span class="grow">
        <strong class="health-name">{activity.name || label}</strong>
        <span class="muted small block">
          {activity.name && <span class="visually-hidden">{label}, </span>}
          {joined(formatDay(activity.date), activity.start && timeOfDay(activity.start))}
        </span>
      </span>
      <span class="health-figures numeric">
        <strong class="block">{far ?? time}</strong>
        <span class="muted small">{far && joined(time, rate(activity, units))}</span>
      </span>
    </>
  );
}
