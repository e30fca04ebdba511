import "./ui/fonts.ts";
import "./styles/index.css";
import { effect } from "@preact/signals";
import { render } from "preact";
import { Shell } from "./game/shell.ts";
import { registerOffline } from "./runtime/offline.ts";
import { theme } from "./storage/preferences.ts";
import { App } from "./ui/App.tsx";

const shell = new Shell();
registerOffline((apply) => {
  shell.update.value = apply;
});
effect(() => {
  document.documentElement.dataset.theme = theme.value;
});
render(<App shell={shell} />, document.getElementById("app") as HTMLElement);
