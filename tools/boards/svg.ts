// The few SVG shapes that a wiring picture is made of.
import { htmlEscape } from "escape-goat"

const FONTS = "Helvetica, Arial, 'Liberation Sans', sans-serif"

/** A board's words are its author's. XML has no way to write most control characters. */
const escaped = (words: string): string => htmlEscape(words.replace(/[\p{Cc}\ufffe\uffff]/gu, " "))

export interface SvgHeading {
  width: number
  height: number
  /** These two are for those who cannot see the picture. */
  title: string
  description: string
}

export function svgFile(
  { width, height, title, description }: SvgHeading,
  shapes: string[],
): string {
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img" font-family="${FONTS}">`,
    `<title>${escaped(title)}</title>`,
    `<desc>${escaped(description)}</desc>`,
    ...shapes,
    "</svg>\n",
  ].join("\n")
}

export function group(shapes: string[]): string {
  return `<g>${shapes.join("")}</g>`
}

export function rectangle(
  x: number,
  y: number,
  width: number,
  height: number,
  fill: string,
  radius: number,
): string {
  return `<rect x="${x}" y="${y}" width="${width}" height="${height}" rx="${radius}" fill="${fill}"/>`
}

export function circle(x: number, y: number, radius: number, fill: string): string {
  return `<circle cx="${x}" cy="${y}" r="${radius}" fill="${fill}"/>`
}

export function line(
  x1: number,
  y1: number,
  x2: number,
  y2: number,
  colour: string,
  isDotted = false,
): string {
  const dots = isDotted ? ' stroke-dasharray="2 5"' : ""
  return `<path d="M${x1} ${y1}L${x2} ${y2}" stroke="${colour}" stroke-width="4"${dots}/>`
}

export function path(steps: string, colour: string): string {
  return `<path d="${steps}" fill="none" stroke="${colour}" stroke-width="2"/>`
}

export interface TextStyle {
  fill: string
  size: number
  isBold?: boolean
  anchor?: "start" | "middle" | "end"
}

/** `y` is the middle of the letters. */
export function text(words: string, x: number, y: number, style: TextStyle): string {
  const { fill, size, isBold, anchor = "middle" } = style
  const weight = isBold ? ' font-weight="bold"' : ""
  return `<text x="${x}" y="${y + Math.round(size * 0.35)}" font-size="${size}" fill="${fill}" text-anchor="${anchor}"${weight}>${escaped(words)}</text>`
}
