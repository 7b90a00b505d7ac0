// Every construct of TableGen. The assertions state the answers, and LLVM agrees with them.
#ifndef LANGUAGE_TD
#define LANGUAGE_TD

class Same<string want, string got> {
  assert !eq(want, got), "wanted " # want # ", got " # got;
}
def ins;
def outs;

/* Comments /* nest */. */
#ifdef NEVER
this is skipped
#ifdef LANGUAGE_TD
and so is this
#endif
#else
def Seen;
#endif

// Fields bind late, and parameters do not.
class Base<int n, string label = "n" # n> {
  int size = n;
  int twice = !mul(size, 2);
  string text = label;
  string own = NAME;
}
def Late : Base<3> { let size = 5; }
def Named : Base<label = "x", n = 1>;
def : Same<"10 n3 Late x", !interleave([!cast<string>(Late.twice), Late.text, Late.own, Named.text], " ")>;

let size = 7 in {
  defvar hidden = 2;
  def Outer : Base<1>;
  def Inner : Base<1> { let size = hidden; }
}
def : Same<"14 4", Outer.twice # " " # !cast<string>(Inner.twice)>;

class Factorial<int n> {
  int value = !if(!le(n, 1), 1, !mul(n, Factorial<!sub(n, 1)>.value));
}
def : Same<"3628800", "" # Factorial<10>.value>;
def : Same<"1 0", "" # !eq(Base<1>, Base<1>) # " " # !eq(Base<1>, Base<2>)>;

class Node;
class Link<Node to> { Node next = to; }
class Node { defvar depth = 2; int level = !add(depth, 1); }
def Ring : Node { Node me = !cast<Node>("Ring"); }
def 2DThing : Link<Ring>;

// Numbers and bits.
def Numbers {
  list<int> all = [!add(1, 2, 3), !sub(1, 3), !div(-7, 2), !and(12, 10), !or(12, 10), !xor(12, 10),
                   !shl(1, 4), !sra(-16, 2), !srl(-1, 60), !not(0), !logtwo(9), 0x1f, !cast<int>(0b101), +4, true,
                   !lt("a", "b"), !ge(1, 2), !ne(ins, outs), !gt(0b11, 2), 0xffffffffffffffff];
}
def : Same<"6 -2 -3 8 14 6 16 -4 15 1 3 31 5 4 1 1 0 1 1 -1", !interleave(Numbers.all, " ")>;
class Instruction<bits<3> opcode> {
  bits<8> word;
  bits<2> register;
  let word{7...5} = opcode;
  let word{4-3} = register;
  let word{0...2} = {1, 0b00};
}
def Load : Instruction<5> { let register = 2; int number = word; bit top = word{7}; }
def Open : Instruction<-1>;
let word<1> = 1 in def Patched : Instruction<0> { let register = 2; int number = word; }
def : Same<"177 1 19", Load.number # " " # !cast<string>(Load.top) # " " # !cast<string>(Patched.number)>;

// Strings.
defvar greeting = "Hello, " "World";
def : Same<"WORLD hello 7 -1 HeLLo, WorLd 12 1 a\tb", !interleave([
  !toupper(!substr(greeting, 7)), !tolower(!substr(greeting, 0, 5)), "" # !find(greeting, "W"),
  "" # !find(greeting, "H", 1), !subst("l", "L", greeting), "" # !size(greeting),
  "" # !match(greeting, "^H.*d$"), !strconcat("a", "\t", [{b}])], " ")>;
def ? : Same<"agreeting", "a" # greeting>;

// Lists.
defvar primes = [2, 3, 5, 7];
def Lists {
  list<list<int>> all = [
    primes[1...2], primes[3-2, 0], primes[1,], [primes[0], !head(primes)], !tail(primes), [1] # primes # primes[0,],
    !listconcat([1], []<int>, [2]), !listsplat(0, 2), !listremove(primes, [3, 4]), !listflatten([[1], [2, 3]]),
    !range(3), !range(5, 0, -2), !range(primes), !foreach(p, primes, !mul(p, p)),
    !filter(p, primes, !gt(p, 3)), [!foldl(0, primes, sum, p, !add(sum, p)), !empty(primes), !size(primes)]];
}
def : Same<"35|752|3|22|357|123572|12|00|257|123|012|531|0123|492549|57|1704",
           !interleave(!foreach(each, Lists.all, !interleave(each, "")), "|")>;
def : Same<"0", !interleave(!listremove([0b1, 0b0], [1]), "")>;

// Dags.
defvar pair = (ins:$head 1:$a, "s", $c);
def : Same<[{(ins:$head 1:$a, "s", ?:$c, 2)}], !repr(!con(pair, (ins 2)))>;
def : Same<"(outs 1:$x, 2:$y)", !repr(!dag(outs, [1, 2], ["x", "y"]))>;
def : Same<[{(ins:$head 9:$a, "s":$b, ?:$c)}], !repr(!setdagname(!setdagarg(pair, "a", 9), 1, "b"))>;
def : Same<"(outs:$o 1)", !repr(!setdagopname(!setdagop((ins 1), outs), "o"))>;
def : Same<"(outs (outs outs))", !repr(!foreach(part, (ins (ins ins)), !subst(ins, outs, part)))>;
def : Same<"ins head a 1 3 0", !interleave([!cast<string>(!getdagop(pair)), !getdagopname(pair), !getdagname(pair, 0),
  "" # !getdagarg<int>(pair, "a"), "" # !size(pair), "" # !initialized(!getdagarg<int>(pair, 1))], " ")>;

// Loops, conditions, sets and multiclasses.
deftype Bases = list<Base>;
class Marked { bit marked = 1; }
multiclass Pair<int n> {
  defvar next = !add(n, 1);
  def _a : Base<n>;
  def b_ # NAME : Base<next> { Base partner = !cast<Base>(NAME # "_a"); }
}
multiclass Many<list<int> sizes> : Pair<0> {
  foreach n = sizes in
    if !eq(n, 1) then { defm _one : Pair<n>; } else def _ # n : Base<n>;
}
defset Bases Made = {
  let text = "made" in defm M : Many<[1, 2]>, Marked;
  foreach i = 1...2 in foreach j = {0, 5-6} in
    if !eq(j, 5) then def L # i # j : Base<!cond(!eq(i, 1) : 10, true : 20)>;
}
def : Same<"M_a b_M M_one_a b_M_one M_2 L15 L25", !interleave(!foreach(each, Made, !cast<string>(each)), " ")>;
def : Same<"made 1 20 M_one_a", M_2.text # " " # !cast<string>(M_2.marked) # " " # !cast<string>(L25.size) # " " # !cast<string>(b_M_one.partner)>;
def : Same<"1 0 1 0 2", "" # !isa<Marked>(M_2) # " " # !isa<Marked>(L15) # " " # !exists<Base>("L15") # " " #
                        !exists<Marked>("L15") # " " # !size(!instances<Base>("^L[0-9]"))>;

#endif
