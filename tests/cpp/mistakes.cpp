// Wrong types. Each line that ends in a comment must fail to compile with those words: see
// `mistakes`. A mistake is made once, since a compiler reports each only the first time.
#include <string>

#include "game.hpp"

using onrep::actor;
using onrep::describe;
using onrep::field;

struct odd {
    int *pointer;
    float real;
    int32_t whole;
    int16_t small;
    bool flag;
    float quad[4];
};
struct heavy {
    std::string name;
};
struct undeclared : enemy {};
struct orphan : enemy {
    static constexpr auto describe() {
        return onrep::describe<orphan>("orphan");
    }
};
struct thin {
    float x;
};
template <> struct onrep::field_type<thin> : onrep::stored_as<ONREP_VEC3> {};
struct holder {
    thin value;
};

void declare() {
    field<&odd::pointer>("pointer");                    // a field cannot have this type
    field<&odd::real, ONREP_I32>("real");               // does not hold the onrep_type
    field<&odd::whole>("whole").range(0.5, 1.5);        // an integer's range is of integers
    field<&odd::small>("small").step(1);                // only a real has a step
    field<&odd::flag>("flag").range(0, 1);              // only a number or a vector has a range
    field<&odd::quad>("quad").counted_by<&odd::real>(); // a count is an integer
    field<&holder::value>("value");                     // smaller than its onrep::field_type
    describe<heavy>("heavy");                           // no std::string
    describe<odd, enemy>("odd");                        // does not derive from the base
    onrep::rpc<odd>("odd", ONREP_RPC_SERVER);           // an RPC's arguments are an empty struct
    onrep::schema{onrep::classes<boss, enemy>()};       // list a class after its base
    onrep::schema{onrep::classes<enemy, orphan>()};     // derives from another names it
}

void play(onrep::world_ref world, actor<enemy> foe, actor<runner> self, game_classes classes) {
    world.spawn<undeclared>();                        // needs its own
    foe.call(roar{});                                 // declares no RPC with these arguments
    foe.set_field_active<&enemy::is_selected>(false); // does not declare this member
    self.elements<&runner::bag>();                    // is no onrep::collection
    foe.give_input(stick{});                          // declares no onrep::input
    self.give_input(1.0F);                            // not the class's input
    classes.on_rpc<enemy, hit>([](actor<boss>) {});   // this handler has the wrong parameters
    classes.validate<enemy, hit>([] {});              // a validator returns bool
    classes.on_spawn<orphan>([] {});                  // not among the onrep::classes
    onrep::world(onrep::schema(classes), ONREP_MODE_HOST, [](int) {}); // takes an onrep::event
    onrep::world<onrep::classes<enemy>>().spawn<boss>(); // not among the onrep::classes
}
