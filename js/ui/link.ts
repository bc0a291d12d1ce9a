// The connection without its types, for widgets whose messages have none yet.
import type { RenderProps } from "@anywidget/types";
import { connect as typed } from "./connection";

export interface Link<View> {
  root: HTMLElement;
  notice: HTMLElement;
  ask<Result = null>(type: string, args?: object): Promise<Result | undefined>;
  watch(draw: (view: View) => void): void;
}

export const connect = <View>(props: RenderProps, name: string) =>
  typed(props, name) as unknown as Link<View>;
