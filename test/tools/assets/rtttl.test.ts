import { expect, test } from "vitest"
import { packTune, parseRtttl } from "../../../tools/assets/rtttl"

const notes = (text) =>
  parseRtttl(text, "t.rtttl").map(({ hertz, ms }) => [Math.round(hertz), Math.round(ms)])

test("pitches and lengths", () => {
  expect(notes("x:d=4,o=5,b=120:a4,8c6,2e.,p,32a#")).toEqual([
    [440, 500],
    [1047, 250],
    [659, 1500],
    [0, 500],
    [932, 63],
  ])
})

test("the defaults are d=4, o=6, b=63", () => {
  expect(notes("x::a")).toEqual([[1760, 952]])
  expect(notes("x:a")).toEqual([[1760, 952]])
})

test("low octaves, triplets and slow tempos mean what they say", () => {
  expect(notes("x:d=4,o=5,b=100:c2")).toEqual([[65, 600]])
  expect(notes("x:d=6,o=1,b=20:a,48a")).toEqual([
    [55, 2000],
    [55, 250],
  ])
})

test.each([
  "x:d=4,o=5,b=100:8b6.,c#,p",
  "x:d=4,o=5,b=100:8h.6,c#,p",
  "x:d=4,o=5,b=100:8.b6,#c,4p,",
  "X:D=4,O=5,B=100:8B.6,C#,P",
  "A name far longer than ten: b = 100 , o = 5 , d = 4 : 8 b . 6 , c# , p\n\n",
  "Part 2: the return:d=4,o=5,b=100:8b.6,c#,p",
  ":o=5,b=100,l=15,s=n:8b.6,c_,p",
  "x:\nd=4,o=5,b=100:\n8b.6,\nc#,\np",
  "x:d=4,o=5,\nb=100:8b.\n6,c#,p",
  "x:d=4,o=5,b=100:8b.6\nc#\np",
  "x:d=4,o=5,b=100:\t8b.6,,c#,p",
  "d=4,o=5,b=100:8b.6,c#,p",
  "x:duration=4,octave=5,tempo=100:8b.6,c#,p",
  "x:Dur=4,Oct=5,BPM=100,key=c:8b.6,c#,p",
  "x:d=4,o=5,b=100bpm:8b.6,c5#,p",
  "x:1=15,d=4,o=5,b=100:8b.6,c#,p,16",
  '"x:d=4,o=5,b=100:8b.6,c#,p";\n',
])("%j is the same tune", (text) => {
  expect(notes(text)).toEqual([
    [1976, 450],
    [554, 600],
    [0, 600],
  ])
})

test.each([
  ["c,d,e", /:1:1: .*three parts/],
  ["", /:1:1: .*three parts/],
  ["x:d=4:c,q,e", /:1:9: "q" is no note/],
  ["x:d=4:c,\n  88e", /:2:3: 88 is no duration/],
  ["x:d=4:c10", /:1:7: 10 is no octave/],
  ["x:d=4,b=0:c", /:1:7: 0 is no tempo/],
  ["x:b=2001:c", /2001 is no tempo/],
  ["x:o=high:c", /high is no octave/],
  ["x:fast:c", /"fast" is no setting/],
  ["x:d=4,o=5,speed=200:c", /:1:11: "speed=200" is not known, and the tempo is not set/],
  ["x:d=4:c,8,e", /"8" is no note/],
  ["x:d=4:8db", /"8db" is no note/],
  ["d=4:c,d\nd=8:e,f\n", /a second tune/],
  ["x:d=4:", /no notes/],
  ["one:d=4:c,d\ntwo:d=8:e,f\n", /:2:1: a second tune/],
  ["one:d=4:\nc,d,\ne\n\ntwo:d=8:\ne,f\n", /:5:1: a second tune/],
])("%j is refused with its place and cause", (text, message) => {
  expect(() => notes(text)).toThrow(message)
  expect(() => notes(text)).toThrow(/^t\.rtttl:\d+:\d+: /)
})

test("the lowest and longest note fits its 16 bits, and a rest has no period", () => {
  const packed = packTune(parseRtttl("x:b=6:1c0.,p", ""))
  expect([...new Uint16Array(packed.buffer)]).toEqual([61156, 60000, 0, 10000])
})
