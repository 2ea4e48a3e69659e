import { Plug } from "lucide-preact";
import type { Feature } from "@/shell/feature";
import { noticeReturn } from "./returning";

export default {
  views: [
    {
      path: "connections",
      title: "Connections",
      load: () => import("./Connections"),
      nav: { group: "setup", order: 30, icon: Plug, hint: "Sync Garmin, and ask about Strava" },
    },
  ],
  slots: [{ slot: "today", order: 90, load: () => import("./MorningSync") }],
  start: noticeReturn,
} satisfies Feature;
