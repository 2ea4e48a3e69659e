import { NotebookPen } from "lucide-preact";
import type { Feature } from "@/shell/feature";

export default {
  views: [
    {
      path: "journal",
      title: "Journal",
      load: () => import("./Journal"),
      nav: { group: "daily", order: 60, icon: NotebookPen, hint: "Check-ins, sleep, resting heart rate and HRV" },
    },
  ],
} satisfies Feature;
