import { html, LitElement, nothing, type TemplateResult } from "lit";
import { customElement, state } from "lit/decorators.js";
import { repeat } from "lit/directives/repeat.js";
import { html as tagged, unsafeStatic } from "lit/static-html.js";
import { SHIPPED_MODELS } from "../engine/models";
import { shared } from "../ui/styles";
import { tokens } from "../ui/tokens";
import { desk } from "./desk";
import { Store } from "./store";
import { chrome } from "./styles";
import { title, VIEWS, type ViewName } from "./views";

@customElement("quantum-reservoir")
export class QuantumReservoir extends LitElement {
  static override styles = [tokens, shared, chrome];

  readonly store = new Store(this);
  @state() private ready = false;
  private readonly visited = new Set<ViewName>();

  override connectedCallback(): void {
    super.connectedCallback();
    const { store } = this;
    desk.join();
    store.dark = matchMedia("(prefers-color-scheme: dark)").matches;
    store.subscribe(() => this.requestUpdate());
    const view = VIEWS.find((name) => name === new URLSearchParams(location.hash.slice(1)).get("view"));
    if (view) store.update({ view });
    Promise.all([store.call((api) => api.catalogue()), store.useShippedModel(SHIPPED_MODELS[0])])
      .then(([catalogue]) => {
        store.catalogue = catalogue;
        this.ready = true;
      })
      .catch(store.fail);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    desk.leave();
  }

  protected override render(): TemplateResult {
    const { store } = this;
    const { view } = store.state;
    if (this.ready) this.visited.add(view);
    const panel = (name: ViewName) =>
      tagged`<${unsafeStatic(`qr-${name}`)} .store=${store} .active=${name === view} ?hidden=${name !== view}></${unsafeStatic(`qr-${name}`)}>`;
    return html`<div class="app ${store.dark ? "dark" : "light"}">
      <div class="bar">
        <span class="brand">Quantum Reservoir</span>
        <div role="tablist" aria-label="Views">${VIEWS.map(
          (name) =>
            html`<button role="tab" aria-selected=${name === view} @click=${() => store.update({ view: name })}>${title(name)}</button>`,
        )}</div>
      </div>
      <div class="notices" role="alert">${store.notices.map((notice) => html`<p class="note ${notice.kind}">${notice.text}</p>`)}</div>
      <div class="panel">${this.ready ? repeat(this.visited, (name) => name, panel) : nothing}</div>
    </div>`;
  }
}
