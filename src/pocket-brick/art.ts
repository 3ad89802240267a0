export { drawBackdrop, drawMap } from "../ui/scenery"
export { playMusic, playTune, stopMusic } from "../ui/sound"
export { drawSprite, frameCount, frameOf, framesOf, overlaps } from "../ui/sprite"
