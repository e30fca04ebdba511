import "./ui/fonts.ts";
import "./styles/index.css";
import { render } from "preact";
import { AppState } from "./app/app_state.ts";
import { watchInstalling } from "./runtime/install_prompt.ts";
import { registerOffline } from "./runtime/register_service_worker.ts";
import { App } from "./ui/App.tsx";
import { watchBackButton } from "./ui/back_button.ts";
import { watchScreen } from "./ui/responsive_layout.ts";
import { ignoreStrayDoubleClicks } from "./ui/widgets/stray_double_clicks.ts";
import { reopenEditorAfterReload } from "./ui/workshop/reopen_editor.ts";

const app = new AppState();
registerOffline((apply) => {
  app.update.value = apply;
});
app.incoming.watchAddress();
watchInstalling();
ignoreStrayDoubleClicks();
reopenEditorAfterReload(app);
watchScreen();
watchBackButton();
render(<App app={app} />, document.getElementById("app") as HTMLElement);
