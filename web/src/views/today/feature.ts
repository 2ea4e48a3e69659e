import { Sunrise } from "lucide-preact";
import type { Feature } from "@/shell/feature";

export default {
  views: [
    {
      path: "today",
      title: "Today",
      load: () => import("./Today"),
      nav: { group: "daily", order: 10, icon: Sunrise, hint: "Check in, and see what today calls for" },
    },
  ],
} satisfies Feature;
