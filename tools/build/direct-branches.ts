// The compiler works out the value of `a && b` in a temporary, even where it is only tested. Jumping
// straight to the answer saves nine bytes and five ops for each `&&` or `||` in a condition.

// The VM's instructions.
const RETURN = 12
const EQUAL = 68
const NOT_EQUAL = 71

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
    if (elseStatement && !wr.justHadReturn()) wr.emitJump(end);
    wr.emitLabel(otherwise);
    if (elseStatement) this.emitStmt(elseStatement);
    wr.emitLabel(end);
  }
  emitReturnOf(value) {
    const wr = this.writer;
    if (!ts3.isConditionalExpression(value) || this.constantFold(value.condition))
      return wr.emitStmt(${RETURN}, this.emitExpr(value));
    const otherwise = wr.mkLabel("else");
    this.emitBranch(value.condition, otherwise, false);
    this.emitReturnOf(value.whenTrue);
    wr.emitLabel(otherwise);
    this.emitReturnOf(value.whenFalse);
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
  [
    "const cond = this.emitExpr(stmt.condition);\n          wr.emitJumpIfFalse(loop.breakLbl, cond);",
    "this.emitBranch(stmt.condition, loop.breakLbl, false);",
  ],
  [
    "const cond = this.emitExpr(expr.condition);",
    "const cond = this.logicalKind(expr.condition) ? nonEmittable() : this.emitExpr(expr.condition);",
  ],
  [
    "wr.emitJumpIfFalse(lblElse, cond);",
    `if (this.logicalKind(expr.condition)) this.emitBranch(expr.condition, lblElse, false);
    else wr.emitJumpIfFalse(lblElse, cond);`,
  ],
  [
    'oops("return with value not supported here");',
    'oops("return with value not supported here"); if (!numTry) return this.emitReturnOf(stmt.expression);',
  ],
  // There is no jump for a true value, but a comparison can be turned round for nothing.
  [
    "emitJumpIfTrue(label, cond) {",
    `emitJumpIfTrue(label, cond) {
      const opposite = { ${EQUAL}: ${NOT_EQUAL}, ${NOT_EQUAL}: ${EQUAL} }[cond.op];
      if (opposite) return this.emitJumpIfFalse(label, Object.assign(cond, { op: opposite }));`,
  ],
  [
    "thenBody();\n          this.emitJump(endIf);",
    "thenBody(); if (!this.justHadReturn()) this.emitJump(endIf);",
  ],
]
