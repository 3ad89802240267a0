import { FACING, HOLES, NO_PIT, PITS, SIDE, sow, TURN } from "./rules"

export enum Pose {
  Pointing,
  Closed,
  Open,
}

/** What the hand is doing. From `Sowing` on, it moves by itself. */
export enum Task {
  Choosing,
  GoingAgain,
  FindingNoSeeds,
  Finished,
  Sowing,
  Capturing,
  Gathering,
}

/** Acts out a move seed by seed. The board is at the move's end from the start, and `shown` follows. */
export class Hand {
  shown: number[]
  task = Task.Choosing
  pose = Pose.Pointing
  hole = 0
  private seeds = 0
  private captured = NO_PIT

  constructor(public board: number[]) {
    this.shown = board.slice()
  }

  playPit(pit: number): void {
    const hole = this.shown[TURN] * SIDE + pit
    if (!this.shown[hole]) this.task = Task.FindingNoSeeds
    else {
      this.captured = sow(this.board, pit)
      this.liftSeeds(hole, Task.Sowing)
    }
  }

  /** One frame: the hand carries its seeds on, or drops some, or finds more. */
  moveOn(): void {
    const { shown, hole } = this
    const isSowing = this.task === Task.Sowing
    const mover = shown[TURN]
    if (this.pose === Pose.Closed) {
      const dropped = isSowing ? 1 : this.seeds
      shown[hole] += dropped
      this.seeds -= dropped
      this.pose = Pose.Open
    } else if (this.seeds) {
      const passesRivalStore = hole === (mover ^ 1) * SIDE + PITS - 1
      const taker = hole === this.captured ? mover : +(hole > PITS)
      this.hole = isSowing ? (hole + (passesRivalStore ? 2 : 1)) % HOLES : taker * SIDE + PITS
      this.pose = Pose.Closed
    } else this.findMore()
  }

  /** A capture comes first. Whatever a pit then shows beyond the board is left at the end. */
  private findMore(): void {
    const { shown, board, captured } = this
    if (shown[captured]) {
      return this.liftSeeds(shown[FACING - captured] ? FACING - captured : captured, Task.Capturing)
    }
    let hole = 0
    while (hole < HOLES && shown[hole] <= board[hole]) hole += 1
    if (hole < HOLES) this.liftSeeds(hole, Task.Gathering)
    else {
      this.task = shown[TURN] === board[TURN] ? Task.GoingAgain : Task.Choosing
      this.pose = Pose.Pointing
      shown[TURN] = board[TURN]
    }
  }

  private liftSeeds(hole: number, task: Task): void {
    this.hole = hole
    this.task = task
    this.pose = Pose.Open
    this.seeds = this.shown[hole]
    this.shown[hole] = 0
  }
}
