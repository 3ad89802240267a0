// Released board files import this path. New ones import "pocket-brick/board".
export * from "../../lib/board"
