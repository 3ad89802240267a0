import { PNG } from "pngjs"
import { expect, it } from "vitest"
import { Frame } from "../../../sim/host/frame"
import { formatReplay, parseReplay } from "../../../sim/replays/replay"
import { ReplayPlayer } from "../../../sim/replays/replay-player"
import { showsText } from "../../../tools/testing/read-screen"
import { toPng } from "../../../tools/run/png"
import { describeInChromium } from "../../support/browser"
import { animate, pageFolder } from "../../support/page"
import { firmware, Player } from "../../support/player"

const { openPage } = pageFolder()

describeInChromium("the page's pictures and replays", () => {
  it("keeps a game still behind Menu, pictures it, and closes Menu on Esc", async () => {
    const tab = await (await openPage({ viewport: { width: 700, height: 700 } })).enter()
    await tab.start2048()
    await tab.click("Menu")
    await tab.sees("Paused")
    const screenshot = PNG.sync.read((await tab.download("Screenshot")).bytes)
    await tab.keys("left Enter KeyP Escape")
    expect(await tab.page.locator("#tools").isVisible()).toBe(false)
    await animate(tab, 30)
    expect(await tab.shows("Paused")).toBe(true)

    const pictured = new Frame()
    for (let at = 0; at < 84 * 48; at++) {
      const [x, y] = [at % 84, Math.floor(at / 84)]
      const green = screenshot.data[(y * 6 * screenshot.width + x * 6) * 4 + 1]
      if (green < 100) pictured.bytes[x * 6 + (y >> 3)] |= 1 << (y & 7)
    }
    expect(showsText(pictured, "BEST", "tiny")).toBe(true)
  })

  it("saves a screenshot, a GIF and a replay", async () => {
    const tab = await (await openPage()).enter()
    await tab.click("Save replay")
    await tab.alerts("Play a game first")
    await tab.start2048()
    await tab.keys("KeyP")
    await tab.sees("Paused")
    await tab.keys("left")
    await tab.sees("BEST", "tiny")
    await animate(tab, 20)
    const board = await tab.frame()

    const screenshot = PNG.sync.read((await tab.download("Screenshot")).bytes)
    expect(screenshot.data.equals(PNG.sync.read(toPng([board])).data)).toBe(true)

    const gif = [...(await tab.download("Save GIF")).bytes]
    const film = await tab.page.evaluate(async (gif) => {
      const decoder = new ImageDecoder({ data: Uint8Array.from(gif), type: "image/gif" })
      await decoder.tracks.ready
      const { frameCount } = decoder.tracks.selectedTrack
      const { image } = await decoder.decode({ frameIndex: frameCount - 1 })
      const context = new OffscreenCanvas(84, 48).getContext("2d")
      context.imageSmoothingEnabled = false
      context.drawImage(image, 0, 0, 84, 48)
      return { frameCount, last: [...context.getImageData(0, 0, 84, 48).data] }
    }, gif)
    expect(film.frameCount).toBeGreaterThan(5)
    expect(film.last).toEqual([...PNG.sync.read(toPng([board], 1)).data])

    const replay = parseReplay(String((await tab.download("Save replay")).bytes), "it")
    const player = new ReplayPlayer(replay, firmware).cue()
    player.run()
    expect(String(player.handheld.frame)).toBe(String(board))
  })

  it("plays a replay, says if another build made it, and leaves the saves alone", async () => {
    const live = new Player().pick("2048").pick("New game").keys("left up pause wait:100")
    live.keys("left down wait:200")
    const tab = await (await openPage()).enter()
    const saves = await tab.stored()
    await tab.upload("Play replay", "saves.json", saves)
    await tab.alerts("is not a Pocket Brick replay")

    await tab.upload(
      "Play replay",
      "old.json",
      formatReplay({ ...live.recorder.latest(), build: "0" }),
    )
    await tab.alerts('"old.json" was made by another build')
    await tab.page.getByText("Replay ended").waitFor()
    expect(String(await tab.frame())).toBe(String(live.frame))
    expect(JSON.parse(String((await tab.download("Save replay")).bytes)).build).toBe("0")
    await tab.keys("Escape down")
    await tab.sees("Snake II")
    expect(await tab.stored()).toBe(saves)
  })
})
