import { Brain } from "lucide-preact";
import type { Feature } from "@/shell/feature";

export default {
  views: [
    {
      path: "memory",
      title: "Memory",
      load: () => import("./Memory"),
      nav: { group: "daily", order: 40, icon: Brain, hint: "Everything Wolverine knows about you" },
    },
  ],
} satisfies Feature;
