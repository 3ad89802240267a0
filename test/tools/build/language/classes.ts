export const CLASSES = {
  "getters and setters": `
    class Box {
      private held = 1
      get value() { log("get"); return this.held }
      set value(next: number) { log("set", next); this.held = next }
      get twice() { return this.value * 2 }
    }
    const box = new Box()
    box.value = 5; box.value += 2; box.value++; ++box.value; box.value ??= 0; box.value &&= 3
    log(box.value, box.twice, (box.value = 9), box.value--, --box.value, box["value"], box?.twice)
    const { value, twice: doubled = 0 } = box
    ;[box.value] = [value + doubled]
    log(box, "value" in box)`,
  "accessors through an interface, any, a generic and a key": `
    interface Sized { size: number }
    class Bag implements Sized { n = 2; get size() { return this.n } set size(n) { this.n = n * 10 } }
    class Stack<T> { items: T[] = []; get length() { return this.items.length + 100 } get top(): T { return this.items[0] } }
    const all: Sized[] = [new Bag(), { size: 7 }]
    for (const each of all) { each.size += 1; log(each.size, each) }
    const loose: any = new Bag()
    loose.size = 4
    log(loose.size, loose["si" + "ze"], loose.other)
    function pick<T, K extends keyof T>(from: T, key: K) { return from[key] }
    function lengthOf(it: { length: number }) { return it.length }
    const stack = new Stack<string>(); stack.items.push("a")
    const topped: { top: string } = stack
    log(pick(new Bag(), "size"), lengthOf(stack), lengthOf([1]), lengthOf("abc"), topped.top)
    const lookalike: Bag = { n: 1, size: 3 }
    log(lookalike.size, Object.assign(new Bag(), { size: 5 }, { extra: 1 }))
    try { (stack as any).top = 1 } catch (error) { log(error instanceof TypeError) }`,
  "accessors and subclasses": `
    abstract class Shape { abstract get area(): number; get label() { return "area " + this.area } }
    class Square extends Shape { constructor(public side: number) { super() } get area() { return this.side * this.side } }
    class Big extends Square { get area() { return super.area * 10 } get label() { return super.label + "!" } }
    interface Named { name: string }
    class Base { stored = ""; set text(next: string) { this.stored = next } }
    class Child extends Base implements Named { name = "c"; set text(next: string) { super.text = next + next } }
    const shapes: Shape[] = [new Square(2), new Big(3)]
    log(shapes.map((each) => each.label))
    const child = new Child(); child.text = "a"; log(child, child.text)
    class Counter { static n = 1; static get next() { return Counter.n++ } static set next(n) { Counter.n = n } }
    Counter.next = 5; log(Counter.next, Counter.next)`,
  "accessors of object literals": `
    function make() {
      let n = 0
      return { first: 1, get next() { return ++n }, set next(to: number) { n = to }, get both() { return this.first + n } }
    }
    const a = make(), b = make()
    a.next = 10
    log(a.next, b.next, a.both, Object.keys(a), { ...a }, JSON.stringify({ inner: [b] }), Object.values(a))
    const { first, ...rest } = a
    log(first, rest, a)`,
  "static members": `
    const seen: string[] = []
    class Config {
      static readonly SIZE = 6
      static count = Config.SIZE * 2
      static twice = this.count * 2
      static describe = () => "size " + this.SIZE
      static unset?: number
      static { seen.push("block " + this.twice); const extra = 1; Config.count += extra }
      static make() { return new this() }
      kind = "config"
    }
    class Special extends Config { kind = "special" }
    log(Config.count, Config.describe(), Config.unset, seen, Config.make(), Special.make(), Special.SIZE)
    class Only { private static it: Only; static get() { return (this.it ??= new Only()) } }
    log(Only.get() === Only.get())`,
  "private names": `
    class Account {
      #balance = 1
      #history: number[]
      static #opened = 0
      owner = "me"
      constructor() { Account.#opened++ }
      #check(n: number) { return n > 0 }
      get #doubled() { return this.#balance * 2 }
      set #doubled(n: number) { this.#balance = n / 2 }
      add(n: number) { if (this.#check(n)) this.#balance += n; (this.#history ??= []).push(n); this.#doubled += 2; return this }
      richer(other: Account) { return this.#balance > other.#balance }
      get state() { return [this.#balance++, this.#history, Account.#opened] }
      static has(it: object) { return #history in it }
    }
    class Savings extends Account { #balance = 50; mine() { return --this.#balance } }
    const one = new Savings().add(4), two = new Account()
    log(one.state, one.mine(), two.state, one.richer(two), Object.keys(one), JSON.stringify(one))
    log(one instanceof Savings, one instanceof Account, Account.has(new Account()), Account.has({}))`,
  "super and override": `
    class A { hello(name: string) { return "A" + name + this.tag() } tag() { return "a" } static of() { return "of" } }
    class B extends A { override tag() { return "b" } }
    class C extends B {
      hello(name: string) { return "C" + [1].map(() => super.hello(name))[0] + super.tag() }
      static of() { return super.of() + "C" }
    }
    log(new C().hello("x"), C.of())`,
  constructors: `
    const early = { make }
    function make() { return new Late(1, 2, 3) }
    class Many { all: number[]; constructor(...all: number[]) { this.all = all; log("many") } }
    class Late extends Many { own = log("field") }
    class Point {
      y: number
      x: number
      constructor(x: number)
      constructor(x: number, y: number)
      constructor(x: number, y = 9, public z = x + y) { this.x = x; this.y = y }
    }
    log(early.make().all, new Point(1), Object.keys(new Point(1, 2)))
    class Failure extends Error { constructor(public code: number) { super("failed"); this.name = "Failure" } }
    try { throw new Failure(3) } catch (error) { if (error instanceof Failure) log(error.code, error.name, error.message) }`,
  "local classes and class expressions": `
    function build(n: number) {
      const LIMIT = 3
      class Local { constructor(public n: number) {} get capped() { return this.n > LIMIT ? LIMIT : this.n } }
      class Sub extends Local { more() { return this.capped + 1 } }
      return new Sub(n)
    }
    const Named = class Inner { static made = 0; copy() { Inner.made++; return new Inner() } }
    class Later extends Named {}
    log(build(1).more(), build(8).more(), new Later().copy() instanceof Named, Named.made, new (class { v = 2 })().v)`,
  "classes as values": `
    class Cat { sound = "meow"; twin() { return new (this.constructor as any)() } }
    class Dog { sound = "woof" }
    const kinds = { cat: Cat, dog: Dog }
    const cat = new kinds.cat()
    log(cat, new kinds["dog"](), Object.keys(kinds), kinds.cat === Cat, cat instanceof kinds.cat)
    log(cat.constructor === Cat, cat.constructor.name, cat.twin() !== cat, Dog.name, cat instanceof Object, (5 as any) instanceof Object)`,
  "accessors behind a cast, and keys that only look like them": `
    class Lamp { get lamp() { return 1 } }
    type Branded = Lamp & { readonly brand: "lit" }
    const commands: Record<string, number> = { "get lamp": 5, lamp: 6 }
    const table = new Lamp() as unknown as Record<string, number>
    log((new Lamp() as Branded).lamp, ["lamp"].map((key) => [commands[key], table[key]]), "lamp" in { "get lamp": 1 })`,
  "new.target": `
    class Named { name: string; constructor() { this.name = new.target.name + [1].map(() => new.target === Named)[0] } }
    class Sub extends Named {}
    log(new Named().name.endsWith("true"), new Sub())`,
  "names of members": `
    const KEY = "computed"
    class Odd { [key: string]: any; "two words" = 1; 3 = "three"; [KEY] = 2; ["a" + "b"]() { return 4 } accessor plain = 5 }
    const odd = new Odd()
    log(odd["two words"], odd[3], odd.computed, odd.ab(), odd.plain)`,
}
