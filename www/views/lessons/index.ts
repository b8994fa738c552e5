import { html, type TemplateResult } from "lit";
import { customElement } from "lit/decorators.js";
import { View } from "../../shell/view";

@customElement("qr-lessons")
export class LessonsView extends View {
  protected override render(): TemplateResult {
    return html`<h2>Lessons</h2>`;
  }
}
