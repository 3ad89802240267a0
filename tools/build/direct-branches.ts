// The compiler works out the value of `a && b` in a temporary, even where it is only tested. Jumping
// straight to the answer saves nine bytes and five ops for each `&&` or `||` in an `if` or a `while`.

/** Methods for the compiler's Program class, in its own names. `when` is the truth that jumps. */
const METHODS = `
  logicalKind(test) {
    const kind = ts3.isBinaryExpression(test) && !this.constantFold(test) && test.operatorToken.kind;
    return kind === ts3.SyntaxKind.BarBarToken ? "or" : kind === ts3.SyntaxKind.AmpersandAmpersandToken && "and";
  }
  emitBranch(test, label, when) {
    const wr = this.writer;
    if (ts3.isParenthesizedExpression(test)) return this.emitBranch(test.expression, label, when);
    if (ts3.isPrefixUnaryExpression(test) && test.operator === ts3.SyntaxKind.ExclamationToken)
      return this.emitBranch(test.operand, label, !when);
    const kind = this.logicalKind(test);
    if (!kind) return wr[when ? "emitJumpIfTrue" : "emitJumpIfFalse"](label, this.emitExpr(test));
    const decides = kind === "or";
    const past = decides === when ? label : wr.mkLabel("past");
    this.emitBranch(test.left, past, decides);
    this.emitBranch(test.right, label, when);
    if (past !== label) wr.emitLabel(past);
  }
  emitLogicalIf({ expression, thenStatement, elseStatement }) {
    const wr = this.writer;
    const [otherwise, end] = [wr.mkLabel("else"), wr.mkLabel("endIf")];
    this.emitBranch(expression, otherwise, false);
    this.emitStmt(thenStatement);
    if (elseStatement) wr.emitJump(end);
    wr.emitLabel(otherwise);
    if (elseStatement) this.emitStmt(elseStatement);
    wr.emitLabel(end);
  }`

/** Patches, as devs-bundle.ts takes them. */
export const DIRECT_BRANCHES = [
  [
    "emitIfStatement(stmt) {",
    `${METHODS}
    emitIfStatement(stmt) { if (this.logicalKind(stmt.expression)) return this.emitLogicalIf(stmt);`,
  ],
  [
    "const cond = this.emitExpr(stmt.expression);\n        wr.emitJumpIfFalse(loop.breakLbl, cond);",
    // `while (true)` needs no test at all.
    "if (!this.constantFold(stmt.expression)?.val) this.emitBranch(stmt.expression, loop.breakLbl, false);",
  ],
]
