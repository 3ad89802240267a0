import { ChangingMap as PureChangingMap } from "../core/changing-map"
import { breatheUnawaited } from "./screen"

/** A map whose tiles can be changed, and whose changes can be saved. */
export class ChangingMap extends PureChangingMap {
  protected override rest(): void {
    breatheUnawaited()
  }
}
