import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { WorkshopFileInfo } from "../../protocol.ts";
import { words } from "../../words/all_ui_text.ts";
import { errorOf, type WorkshopLibrary } from "../../workshop/installed_mod_library.ts";
import { TextDocument } from "../../workshop/text_document.ts";
import { useWorkerQuery } from "../use_worker_query.ts";
import { Dialog } from "../widgets/Dialog.tsx";
import { Checkbox, NameField, RadioGroup } from "../widgets/form_fields.tsx";
import { EditorSaveProblemWarning } from "./EditorSaveProblemWarning.tsx";
import { ManualExcerpt } from "./ManualExcerpt.tsx";
import { backToLibrary, openPage } from "./navigation.ts";
import type { ItemPageProps } from "./ShareAndBotConsentDialogs.tsx";
import { faultyTypeOf, UnitEditor } from "./UnitEditor.tsx";

const { workshop, packEditor: say } = words;

export function useTextDocument({ app, item }: ItemPageProps): TextDocument | null {
  const doc = useWorkerQuery(() => TextDocument.open(item, app.library, app.fail), [], app.fail);
  const id = doc?.id.value ?? item.id;
  useLayoutEffect(() => {
    const open = openPage.value;
    if (id !== item.id && open && open !== "new map")
      openPage.value = { ...open, secondVersion: id };
  }, [id]);
  return doc;
}

export function PackEditor(props: ItemPageProps) {
  const { app, item } = props;
  const doc = useTextDocument(props);
  const error = errorOf(item.work);
  // A pack with a fault opens where that can be mended. The form has no field for a misspelt key.
  const inOneType = error && faultyTypeOf(error) && error.place.split(".").length === 2;
  const inUnitForm = !error || (item.work.pack && inOneType && !error.unknown_key);
  const page = useSignal<keyof typeof say.pages>(inUnitForm ? "units" : "text");
  const rename = (name: string) => doc?.edit({ kind: "pack name", name });
  return (
    <Dialog title={workshop.kinds.pack} size="wide" onClose={backToLibrary}>
      <div class="form" aria-busy={!doc?.settled.value}>
        <div class="buttons">
          {doc && item.work.pack && (
            <NameField label={say.packName} value={item.work.name} onChange={rename} />
          )}
          <Checkbox
            label={say.enabled}
            value={item.enabledAt !== null}
            disabled={error !== null && item.enabledAt === null}
            onChange={(on) => app.library.enable(item.id, on).catch(app.fail)}
          />
        </div>
        <EditorSaveProblemWarning library={app.library} doc={doc} />
        <LibraryError library={app.library} />
        <div class="tabs">
          <RadioGroup
            label={workshop.kinds.pack}
            options={(["units", "text", "reference"] as const).map((value) => ({
              value,
              name: say.pages[value],
            }))}
            value={page.value}
            onChange={(value) => {
              page.value = value;
            }}
          />
        </div>
        {doc && page.value === "text" && <SourceText doc={doc} work={item.work} />}
        {doc && page.value === "units" && <UnitEditor {...props} doc={doc} />}
        {page.value === "reference" && <ManualExcerpt of="pack" />}
      </div>
    </Dialog>
  );
}

/** A dialog for editing any TOML file as plain text. */
export function TextEditor(props: ItemPageProps) {
  const doc = useTextDocument(props);
  return (
    <Dialog title={props.item.work.name} size="wide" onClose={backToLibrary}>
      <div class="form" aria-busy={!doc?.settled.value}>
        <EditorSaveProblemWarning library={props.app.library} doc={doc} />
        <LibraryError library={props.app.library} />
        {doc && <SourceText doc={doc} work={props.item.work} />}
      </div>
    </Dialog>
  );
}

export function LibraryError({ library }: { library: WorkshopLibrary }) {
  const message = library.message.value;
  return message?.bad ? (
    <p class="message-box bad" role="alert">
      {message.text}
    </p>
  ) : null;
}

export function SourceText({ doc, work }: { doc: TextDocument; work: WorkshopFileInfo }) {
  const area = useRef<HTMLTextAreaElement>(null);
  const gutter = useRef<HTMLTextAreaElement>(null);
  const goTo = (line: number) => {
    const lines = doc.text.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
    area.current?.setSelectionRange(start, start);
    area.current?.focus();
    area.current?.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  };
  return (
    <>
      <div class="field source">
        <textarea
          ref={gutter}
          class="gutter"
          readOnly
          tabIndex={-1}
          aria-hidden="true"
          value={doc.text.value
            .split("\n")
            .map((_, line) => line + 1)
            .join("\n")}
        />
        <textarea
          ref={area}
          aria-label={workshop.source}
          rows={16}
          onScroll={(event) => gutter.current?.scrollTo(0, event.currentTarget.scrollTop)}
          wrap="off"
          spellcheck={false}
          autocapitalize="off"
          value={doc.text.value}
          onInput={(event) => doc.write(event.currentTarget.value)}
        />
      </div>
      <div class="faults" role="status">
        {work.faults.length === 0 && <p class="good">{`${workshop.noFaults} ${workshop.saved}`}</p>}
        {work.faults.map((fault, number) => (
          <button
            key={number}
            type="button"
            class={fault.fatal ? "bad" : "warn"}
            onClick={() => goTo(fault.line ?? 1)}
          >
            {workshop.fault(fault)}
          </button>
        ))}
      </div>
    </>
  );
}
