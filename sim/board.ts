// Board files of version 1.0 import this path. New ones import "pocket-brick/board".
export * from "../lib/board"
