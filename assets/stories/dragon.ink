# title: The Dragon
# icon: dragon

// The handheld puts the player's name here.
VAR player = "Guest"
VAR has_sword = false

Welcome, {player}! Your adventure starts here.
-> hall

=== hall
# picture: doors
Choose a door.
+ [First door] -> empty_room
+ [Second door] -> dragon_room

=== empty_room
The room is empty.
+ [Go back] -> hall
+ [Search it] -> search

= search
{ has_sword:
    You find nothing but dust.
    -> empty_room
}
# picture: sword
You find a sword!
+ [Take it]
    ~ has_sword = true
    The sword is yours. # tune: found
+ [Leave it]
    You leave the sword where it lies.
- -> hall

=== dragon_room
# picture: dragon
A dragon! It opens one eye. # tune: danger
+ [Go back] -> hall
+ [Face it]
    { has_sword: -> victory | -> eaten }

= victory
You swing the sword, and the dragon falls. # tune: victory
You win, {player}!
-> END

= eaten
# picture: skull
With no sword, you are eaten. # tune: doom
You lose, {player}.
-> END
