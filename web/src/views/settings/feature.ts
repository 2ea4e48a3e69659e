import { Settings } from "lucide-preact";
import type { Feature } from "@/shell/feature";

export default {
  views: [
    {
      path: "settings",
      title: "Settings",
      load: () => import("./Settings"),
      nav: { group: "setup", order: 90, icon: Settings, hint: "Memory, model, appearance and your data" },
    },
  ],
} satisfies Feature;
