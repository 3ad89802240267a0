// The manual of version 1.0 names this path.
export * from "./host/cable"
