import { MessageCircle } from "lucide-preact";
import type { Feature } from "@/shell/feature";

export default {
  views: [
    {
      path: "chat",
      title: "Chat",
      load: () => import("./Chat"),
      nav: { group: "daily", order: 20, icon: MessageCircle, hint: "Ask about running, food and recovery" },
    },
  ],
} satisfies Feature;
