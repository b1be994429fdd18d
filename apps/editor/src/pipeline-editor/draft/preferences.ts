import { create } from "zustand";
import { persist } from "zustand/middleware";

const DEFAULTS = {
  dataWires: true,
  snap: true,
  minimap: true,
  palette: true,
  pipelineSettings: false,
  widePanel: false,
};
export type Preference = keyof typeof DEFAULTS;

/** How this browser shows the canvas. None of it is in the file. */
export const usePreferences = create<typeof DEFAULTS>()(persist(() => DEFAULTS, { name: "signalbox-canvas" }));

export const togglePreference = (name: Preference): void =>
  void usePreferences.setState((preferences) => ({ [name]: !preferences[name] }));
