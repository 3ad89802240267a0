// Every program is compiled with this module. Its functions are called by tools/build/lowering.
import "./array-of"
