import "./ui/fonts.ts";
import "./styles/index.css";
import { render } from "preact";
import { Shell } from "./game/shell.ts";
import { watchInstalling } from "./runtime/installing.ts";
import { registerOffline } from "./runtime/offline.ts";
import { App } from "./ui/App.tsx";
import { watchScreen } from "./ui/screen.ts";

const shell = new Shell();
registerOffline((apply) => {
  shell.update.value = apply;
});
shell.arrivals.watchAddress();
watchInstalling();
watchScreen();
render(<App shell={shell} />, document.getElementById("app") as HTMLElement);
