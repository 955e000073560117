/** The gallery, the card of forms and a worked example, as the build gathered them. */
import type { Content } from "../generated/bridge";
import gathered from "../generated/content.json";

export const content = gathered as Content;
