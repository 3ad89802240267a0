# title: The Deep Bell
# icon: bell

// Three levels, each left by a way that warns there is no return. Nothing that an ending needs can be
// left behind, only a fight can kill, and a fight can always be fled.

VAR player = "Guest"
CONST FULL = 10
VAR life = FULL
VAR buns = 0
VAR has_lamp = false
VAR has_key = false
VAR has_coin = false
VAR has_mail = false
VAR has_ember = false
VAR has_egg = false
// Whether the last fight was won.
VAR won = false

# picture: bell
You slew the dragon, {player}. That night a bell began to toll under the hill. # tune: toll
It has not stopped. Each stroke shakes slates from the village roofs.
The baker cannot sleep. The hens will not lay. A crack has opened in the school, and it is growing.
Everyone looks at you. So you take your sword and climb back up.
-> hoard

// ---------------------------------------------------------------- The cellars

=== hoard
Gold lies in drifts. Where the dragon slept there is a trapdoor, worn smooth by its belly.
+ [Lift the door] -> stair
+ [See the dragon]
    It lies where it fell, smaller than you remember. One wing is still stretched out towards the trapdoor.
    It occurs to you that it never left this room to trouble anyone.
    -> hoard
+ [Take the gold]
    You could be rich and far away by dawn. The village could not.
    ++ [Think again] -> hoard
    ++ [Run with it] -> ending_gold

=== stair
Ninety steps wind down. The walls are scored by claws. The dragon came this way often.
Why would it ever leave its gold?
+ [Go on down] -> crossing
+ [Sit and listen]
    Between the strokes you hear running water, and something with a great many teeth, chewing.
    You feel better for knowing. A little.
    -> crossing

=== crossing
{ crossing == 1: Dust sifts from the roof at every toll. }
- (here) Four passages meet here.
+ [Guardroom] -> guardroom
+ [Pantry] -> pantry
+ [Old well] -> well
+ [Dark gallery] -> gallery
+ [Your pack] -> pack -> here

=== guardroom
Dice lie on a table in mid game. The guards left in a hurry, a century ago.
- (look)
* [Open the locker]
    A brass lamp, still full of oil. It lights at the first spark. # tune: found
    ~ has_lamp = true
    -> look
+ [Read the orders]
    “Feed the dragon. Do not pet the dragon. Salute Sir Odo with your LEFT hand, as he has no other.”
    -> look
+ [Study the dice]
    A soldier has carved his wisdom in the table:
    “A jab lands on 3 or more, and does 2 harm. A swing needs 5 or 6, but does 5. Miss, and it is their turn. No shame in running.”
    -> look
+ [Leave] -> crossing

=== pantry
{ rat_gone:
    Bare shelves, and one very clean jar.
    -> crossing
}
# picture: rat
A rat as big as a sheep sits on the bread bin. It does not mean to share.
+ [Fight it] -> fight(3, 2) ->
    { not won: -> crossing }
+ [Back away] -> crossing
- (rat_gone) The rat gives you a look of deep hurt, and squeezes off down a drain.
In the bin is a dwarf bun, as fresh as the day it was quarried.
-> gain_bun -> crossing

=== well
{ well == 1: A voice comes up the shaft, thin and far off. A girl is counting the strokes of the bell. }
The bucket is full of sweet, cold water.
+ [Drink] -> rest ->
+ [Call down]
    “Is that you?” she cries. “Come home! It is getting so cold!”
    She cannot mean you.
+ [Leave]
- -> crossing

=== gallery
{ not has_lamp:
    It is as black as a boot in here, and the floor has holes. You need a light.
    -> crossing
}
{ look == 0: Your lamp finds a painted wall. Bell makers pour bronze, and a dragon kindly blows on their fire. Four children ride on her tail. }
- (look) The gallery has three doors.
+ [Library] -> library
+ [Prison cell] -> cell
+ [Iron door] -> chimes
+ [Go back] -> crossing

=== library
Worms have read most of the books. Three are left.
- (shelf)
+ [The roll]
    “Our four apprentices: Ash, Ivy, Moss and Wren.”
    In later ink: “The hill is flooding and we must go. One child stays to ring for the dragon. We shall soon be back.”
    -> shelf
+ [The rhymes]
    “The sun gets up before the lark. The owl comes last, and brings the dark.”
    Someone has drawn an iron door beside it.
    -> shelf
+ [On Dragons]
    “A dragon lays one egg in her life, and it takes two hundred years to hatch.”
    “She cares nothing for gold. She only piles it up to stop draughts.”
    -> shelf
+ [Leave] -> gallery

=== cell
Small bones sit against the wall, under some scratches:
“I am Moss. I stole the key so they could not lock her in. They had a spare.”
* [Open his hand]
    A green key. You promise to put it to good use. # tune: found
    ~ has_key = true
+ [Leave]
- -> gallery

=== chimes
Three chimes hang by the iron door. Each bears a sign.
~ temp struck = 0
~ temp in_order = true
- (strike)
+ [Strike Owl]
    ~ in_order = in_order and struck == 2
+ [Strike Lark]
    ~ in_order = in_order and struck == 1
+ [Strike Sun]
    ~ in_order = in_order and struck == 0
+ [Leave] -> gallery
-
~ struck++
{ struck < 3:
    The note hangs in the air.
    -> strike
}
{ not in_order:
    The three notes clash, and die. The right order may be in a book.
    -> chimes
}
The chord rings true, and a plate slides off a keyhole. # tune: found
{ not has_key:
    Now you lack only the key.
    -> gallery
}
Moss’s key turns. Beyond is a steep, wet chute. There will be no way back.
+ [Not yet] -> gallery
+ [Slide down]
    You leave the cellars much faster than you came.
    -> landing

// ---------------------------------------------------------------- The river

=== landing
{ landing == 1: You land on black sand. A river runs through the dark, between the roofs of a drowned town. Fish swim in and out of the chimneys. The bell is louder here. }
- (here) Paths lead off along the shore.
+ [Pale glow] -> grove
+ [Still pool] -> pool
+ [Jetty] -> jetty
+ [Water mill] -> mill
+ [Stone bridge] -> bridge
+ [Your pack] -> pack -> here

=== grove
Mushrooms tower over you, glowing like small moons. The moss is deep and dry.
+ [Sleep a while]
    You dream {&of a great warm wing, folding over you|that you are a bell, and it is nearly noon|of four children, and one will not turn round}.
    -> rest ->
+ [Nibble one]
    { RANDOM(1, 2) == 1:
        You can hear colours. Green says that trolls are fond of echoes.
    - else:
        Your stomach ties itself in a bow.
        -> hurt(2) ->
    }
+ [Leave]
- -> landing

=== pool
{ eel_gone:
    The pool is only a pool now.
    -> landing
}
# picture: eel
A silver coin winks in the shallows. So does an eye. The eel has caught many people this way.
+ [Wade in] -> fight(5, 2) ->
    { not won: -> landing }
+ [Stay dry] -> landing
- (eel_gone) The eel sulks off into the deep. You pocket its bait. # tune: found
~ has_coin = true
-> landing

=== jetty
# picture: boat
A grey boy leans on a pole. You can see the river through him.
- (talk)
+ [Who are you?]
    “Ash. I went back for her, when the water rose. I was a poor swimmer.”
    “She has rung so long that she has lost her name. Give it back, and she could stop. The dead may not speak it.”
    -> talk
+ [What happened?]
    “We made bells, and the dragon lent us fire. In return we minded her nest.”
    “Then the river broke in. The masters locked one of us in the belfry, to keep the bargain, and ran.”
    -> talk
+ [The way on?]
    “Under the mill, if you like sums. Over the bridge, if you like trolls.”
    “See my island first. You will be glad of it.”
    -> talk
+ [To the island]
    { has_coin:
        He bites the coin and hands it back. “I only like to be asked properly.”
        -> island
    }
    “One silver coin,” he says. “It is the rule. Try the pool.”
    -> talk
+ [Leave] -> landing

=== island
{ island == 1: The boat leaves no ripple. On the way, the boy points out his house, ten feet down. }
A hump of rock holds a shrine. Behind it a waterfall comes down from the roof.
+ [Shrine] -> shrine
+ [Waterfall] -> waterfall
+ [Row back] -> landing

=== shrine
A stone dragon curls round a stone egg. The words below say: “Not for gold.”
* [Look behind it]
    A shirt of shed scales, light as leaves. It will soften every blow. # tune: found
    ~ has_mail = true
+ [Leave]
- -> island

=== waterfall
Behind the water is a den where children played. A sum is chalked on the wall:
“Fill Big. Pour. Empty Small. Pour. Fill Big. Pour. Ivy is clever!”
* [Open their tin] -> gain_bun ->
+ [Leave]
- -> island

=== mill
{ sluice_open:
    The wheel turns, and the tunnel is drained.
    -> tunnel
}
A flooded tunnel runs under the mill. Its sluice will lift for just 4 pints on the scale.
There is a big jug of 5 pints, and a small one of 3.
~ temp big = 0
~ temp small = 0
- (jugs) Big {big}, small {small}.
+ { big < 5 } [Fill big]
    ~ big = 5
+ { big > 0 and small < 3 } [Pour into small]
    ~ temp poured = MIN(big, 3 - small)
    ~ big -= poured
    ~ small += poured
+ { small > 0 } [Empty small]
    ~ small = 0
+ [Give up] -> landing
- { big != 4: -> jugs }
- (sluice_open) Four pints! The scale dips, chains rattle, and the water drains away. # tune: found
-> tunnel

=== tunnel
Weed hangs in the tunnel, and stranded crabs shake their fists at you.
At its end is a lift for ore. By the look of the rope, there will be no way back.
+ [Not yet] -> landing
+ [Ride it down]
    The rope lasts almost all the way.
    -> foundry

=== bridge
{ troll_gone: -> span }
Part of the bridge stands up and yawns. It is a troll, with moss stuffed in her ears against the noise.
“Riddle or bruises,” she says. “I have no mouth, but I answer all who call. What am I?”
+ [A bell] -> wrong
+ [A river] -> wrong
+ [An echo]
    “An echo, echo,” she sighs happily, and lies down again.
+ [A hint?]
    “Shout down a well,” she says, “and see who is rude back. That is all you get.”
    -> bridge
+ [Bruises, please] -> fight(7, 3) ->
    { not won: -> landing }
    “Good bruises,” she admits, and lies down again.
+ [Leave] -> landing
- (troll_gone) -> span

= wrong
“No.” She flicks you back to the shore.
-> hurt(3) -> landing

=== span
The far half of the bridge is cracked right through. It will bear you once, at a run, and then there will be no way back.
+ [Not yet] -> landing
+ [Run]
    The stones drop away behind your heels. The troll does not even wake.
    -> foundry

// ---------------------------------------------------------------- The foundry

=== foundry
{ foundry == 1: This is where the bells were made. Frost furs the chains. Hundreds of them stand in rows, from thimbles to haystacks, and all hum along with every toll. }
- (here) You stand on the foundry floor.
+ [Forge] -> forge
+ [Casting pit] -> pit
+ [Bedroom] -> bedroom
+ [Chapel] -> chapel
+ [Great arch] -> arch
+ [Your pack] -> pack -> here

=== forge
The hearth is as big as a barn, and heaped with grey ash. There are no bellows: only a ledge, worn to the shape of a long chin.
{ has_ember: -> foundry }
+ [Dig in the ash]
    Deep down is one red ember: the last of the dragon’s fire. It burns your fingers.
    -> hurt(1) ->
    You need something to carry it in.
    ++ [Your boot]
        You smell toast, and think again.
    ++ [Your helmet]
        You have never owned a helmet.
    ++ [Your lamp]
        The ember settles on the wick, and purrs. # tune: found
        ~ has_ember = true
    -- -> forge
+ [Leave] -> foundry

=== pit
Here is the mould of the great bell. You read its motto backwards in the clay:
“I call the mother to the nest. While I ring, none shall rest.”
* [Climb down]
    A workman left his lunch on a ledge.
    -> gain_bun ->
+ [Leave]
- -> foundry

=== bedroom
Four small beds. Three have been stripped. On the fourth lie a bird made of rags, and a diary.
+ [Read it]
    “My job is easy. If the egg gets cold, I ring, and she comes down to breathe on it. She always comes.”
    You look at your sword, and feel a little sick.
+ [The last page]
    “The door is still locked. I am not hungry any more, which is odd. Today I put my hand right through the wall.”
    “I had a name like a small brown thing. It has flown off somewhere.”
+ [Leave]
- -> foundry

=== chapel
Candles that nobody lit burn without a sound. Even the bell is gentle here.
+ [Rest on a pew] -> rest -> foundry
+ [The window]
    It looks out on solid rock. In its coloured glass a knight carries a lamp to a nest, and the flame in the lamp is red.
    -> chapel
+ [Crypt] -> crypt
+ [Leave] -> foundry

=== crypt
There is one tomb, newer than the rest of the hill.
“Ivy, master founder, aged ninety. She dug for sixty years to reach her friend.”
A pick leans on it. The tunnel behind is ten feet short.
+ [Bow your head]
    “Do get on,” says an old voice, not unkindly. “She has waited long enough. And see to that egg.”
+ [Leave]
- -> chapel

=== arch
{ knight_gone: -> antechamber }
# picture: knight
A suit of armour with one arm bars the way. “Sir Odo guards the nest,” it booms. “Friend or foe?”
+ [Any news?]
    “None! Relief is a hundred years late. But a soldier knows a friend by his salute, as the orders say.”
    He taps his empty right shoulder, and waits.
    -> arch
+ [Right salute] -> insult
+ [Left salute]
    “One of ours! At last!” He stands at ease, and falls to bits.
+ [Foe] -> fight(8, 3) ->
    { not won: -> foundry }
    “Well struck,” says the helmet, rolling away.
+ [Leave] -> foundry
- (knight_gone) -> antechamber

= insult
“Do you mock me?” He clouts you with the flat of his blade.
-> hurt(3) -> foundry

=== antechamber
{ antechamber == 1: Someone has counted the years on this wall, in bundles of five. The marks never get any higher than your chest. }
A wide ramp goes down, and a narrow ladder goes up.
+ [Down the ramp] -> nest
+ [Up the ladder] -> loft
+ [Foundry] -> foundry

=== nest
{ has_egg:
    The nest is empty. The egg kicks in your pack.
    -> antechamber
}
# picture: egg
In a bowl of melted rock lies an egg, white with frost. Something inside taps, very slowly.
+ [Hug it]
    It is like hugging winter. The tapping moves round to your side of the shell.
    This needs dragon fire, and a forge might keep some.
+ { has_ember } [Use the ember]
    The frost runs off like tears. The tapping quickens. You wrap the egg in your cloak and take it with you. # tune: found
    ~ has_egg = true
+ [Leave]
- -> antechamber

=== loft
Great wheels groan round you. Cracks run up the walls, and widen as you watch. The hill will not stand much more.
Above is the belfry. What you do there may end this, one way or another.
{ not has_egg: You feel that something below is still undone. }
+ [Not yet] -> antechamber
+ [Climb up] -> belfry

=== belfry
# picture: bell
The bell fills the cave. A grey girl hauls on its rope. # tune: toll
“She is late,” she says. “I must ring until she comes. It is all I am.”
- (ask)
+ [Say her name]
    ++ [Ash]
    ++ [Ivy]
    ++ [Moss]
    ++ [Wren] -> named
    -- “No. That was a friend.” She sobs, and the bell knocks you flat.
    -> hurt(3) -> ask
+ [Ask her to stop]
    “Stopping is a thing that somebody does,” she says. “I am not somebody. I was once. It was written on a roll.”
    -> ask
+ [Cut the rope]
    She turns on you, all frost and fury.
    -> fight(9, 3) ->
    { won: -> ending_silence }
    She goes back to her ringing.
    -> ask
+ [Take her place]
    “You would?” she says. “It is for ever, you know.”
    ++ [No] -> ask
    ++ [Yes] -> ending_ringer
+ [Climb down] -> antechamber

= named
“Wren,” she says. “Oh. So I am.” Her hands open, and the bell swings slowly to rest.
You tell her what you did to the dragon. It takes some time.
“And the egg?” she asks.
{ has_egg: -> ending_hatched }
-> ending_freed

// ---------------------------------------------------------------- Tunnels

=== fight(foe, power)
~ won = false
~ power -= has_mail
Your sword is out. # tune: danger
- (round) You {life}, foe {foe}.
{ life <= power: The next blow could kill you! }
~ temp need = 3
~ temp damage = 2
+ [Jab (3 or more)]
+ [Swing (5 or 6)]
    ~ need = 5
    ~ damage = 5
+ { buns > 0 and life < FULL } [Eat a bun] -> eat_bun -> round
+ [Run away]
    You get clear.
    ->->
-
~ temp roll = RANDOM(1, 6)
You roll {roll}. <>
{ roll >= need:
    ~ foe -= damage
    A hit!
- else:
    ~ life -= power
    You miss, and are {&struck|thrown down|sent reeling}.
}
{ life <= 0: -> ending_death }
{ foe > 0: -> round }
~ won = true
->->

=== hurt(loss)
~ life = MAX(1, life - loss)
Life: {life} of {FULL}.
->->

=== rest
~ life = FULL
Your aches melt away. Life: {life} of {FULL}.
->->

=== gain_bun
~ buns++
You pack a bun. It will heal 5 life. # tune: found
->->

=== eat_bun
~ buns--
~ life = MIN(FULL, life + 5)
Crunch. You feel better.
->->

=== pack
Life: {life} of {FULL}.
You have a sword{has_lamp:, a lamp}{has_key:, a key}{has_coin:, a coin}{has_mail:, a scale shirt}{has_ember:, an ember}{has_egg:, an egg} and {buns} bun{buns != 1:s}.
+ { buns > 0 and life < FULL } [Eat a bun] -> eat_bun ->
+ [Close it]
- ->->

// ---------------------------------------------------------------- Endings

=== ending_gold
You buy a tall house by the sea. News comes that a hill has fallen on some village.
You have a cook, a coach and a dozen clocks. You never can bear to hear them strike.
Ending 1 of 6: Rich. # tune: doom
-> END

=== ending_death
# picture: skull
Your sword rings on the stone. Far off, the bell tolls on, and now it is for you.
Ending 2 of 6: Fallen. # tune: doom
-> END

=== ending_ringer
The rope is cold, and fits your hands. The girl thins away like breath.
You ring softly, so that the village can sleep. They put up a statue of you, and it is not a good likeness.
In time you forget your name. It began with... no, it is gone.
Ending 3 of 6: The Ringer. # tune: toll
-> END

=== ending_silence
The rope parts. The bell falls, and the girl goes out like a candle.
In the quiet you hear a small tapping. With nobody who knows how to tend an egg, it soon stops.
The village gives you a feast. All through the speeches, you wonder who she was.
Ending 4 of 6: Silence. # tune: toll
-> END

=== ending_freed
You have no answer. She nods. “It was a long time to wait.”
# picture: sunrise
She shows you a way up to the morning, and fades in the light. The village is safe. There will be no more dragons.
Ending 5 of 6: At Rest. # tune: victory
-> END

=== ending_hatched
Your pack sneezes, and catches fire.
# picture: dragon
Out climbs a dragon the size of a cat. Wren laughs for the first time in a hundred years.
Three grey friends are waiting at the ladder. They all go off together, arguing.
# picture: sunrise
You walk home at sunrise with a warm weight on your neck. It thinks you are its mother, {player}. You owe it that.
Ending 6 of 6: Dragon Keeper. # tune: victory
-> END
