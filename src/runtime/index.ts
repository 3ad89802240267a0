// Every program is compiled with these modules, whose functions tools/build/lowering calls by name.
import "./array-of"
import "./iteration"
import "./operators"
import "./properties"
