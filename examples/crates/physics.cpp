// The rules of movement. They are the same on every machine, and in a replay.
#include "physics.hpp"

#include <cmath>

namespace {

constexpr float tick_seconds = 1.0F / tick_rate;
constexpr float run_speed = 4;
constexpr float eagerness = 6; // how soon a player has the speed and the heading that it wants
constexpr float arm_length = 1;
constexpr float grip_reach = 0.6F;
constexpr float grip_stiffness = 15;
constexpr float throw_speed = 6;

// onrep_write, unlike onrep_read, gives the values before rounding.
void load(b2Body *to, onrep::actor<body> actor) {
    const body &from = *actor.write();
    to->SetTransform(from.position, from.angle);
    to->SetLinearVelocity(from.velocity);
    to->SetAngularVelocity(from.spin);
    to->SetAwake(true);
}

void store(onrep::actor<body> actor, const b2Body *from) {
    bool has_rested = !from->IsAwake() && actor->position == from->GetPosition() &&
                      actor->velocity == from->GetLinearVelocity();
    if (has_rested) return;
    body &to = *actor.write();
    to.position = from->GetPosition();
    to.angle = from->GetAngle();
    to.velocity = from->GetLinearVelocity();
    to.spin = from->GetAngularVelocity();
}

void walk(b2Body *own, b2Vec2 stick) {
    if (stick.Length() > 1) stick.Normalize();
    b2Vec2 lack = run_speed * stick - own->GetLinearVelocity();
    own->ApplyForceToCenter(eagerness * own->GetMass() * lack, true);
    float turn = std::remainder(std::atan2(stick.y, stick.x) - own->GetAngle(), 2 * b2_pi);
    own->SetAngularVelocity(eagerness * stick.Length() * turn);
}

} // namespace

physics::physics() {
    const b2Vec2 corners[] = {{-half_floor, -half_floor},
                              {-half_floor, half_floor},
                              {half_floor, half_floor},
                              {half_floor, -half_floor}};
    b2ChainShape walls;
    walls.CreateLoop(corners, 4);
    b2BodyDef fixed;
    engine_.CreateBody(&fixed)->CreateFixture(&walls, 0);
}

b2Body *physics::add_body(onrep::actor<body> actor) {
    bool is_player = actor.is_a<player>();
    b2BodyDef settings;
    settings.type = b2_dynamicBody;
    settings.bullet = is_player; // or a running one would be 7 cm into a crate before it met it
    settings.linearDamping = settings.angularDamping = is_player ? 0 : 4; // the floor's friction
    b2Body *added = engine_.CreateBody(&settings);
    b2CircleShape circle;
    circle.m_radius = player_radius;
    b2PolygonShape box;
    box.SetAsBox(half_crate, half_crate);
    b2FixtureDef fixture;
    fixture.shape = is_player ? static_cast<b2Shape *>(&circle) : &box;
    fixture.density = is_player ? 120 : 40;
    fixture.friction = is_player ? 0 : 0.3F;
    added->CreateFixture(&fixture);
    load(added, actor);
    return added;
}

b2Body *physics::body_of(onrep_actor actor) const {
    auto found = bodies_.find(actor);
    return found == bodies_.end() ? nullptr : found->second;
}

void physics::match_actors(onrep::world_ref world) {
    for (auto at = bodies_.begin(); at != bodies_.end();) {
        bool stays = world.find(onrep::ref<>{at->first}).is_moved_here();
        if (!stays) engine_.DestroyBody(at->second);
        at = stays ? std::next(at) : bodies_.erase(at);
    }
    for (onrep::actor<body> actor : world.actors<body>()) {
        if (actor.is_moved_here() && !body_of(actor.handle()))
            bodies_[actor.handle()] = add_body(actor);
    }
}

void physics::restore(onrep::world_ref world) {
    match_actors(world);
    for (auto [handle, rigid] : bodies_) load(rigid, world.find(onrep::ref<body>{handle}));
}

onrep::ref<crate> physics::free_crate_near(onrep::world_ref world, b2Vec2 hands) const {
    onrep::ref<crate> nearest;
    float least = grip_reach;
    for (auto [handle, rigid] : bodies_) {
        float distance = b2Distance(rigid->GetPosition(), hands);
        if (distance >= least || !world.find(onrep::ref<crate>{handle})) continue;
        nearest.handle = handle;
        least = distance;
    }
    for (onrep::actor<player> other : world.actors<player>()) {
        if (other->held == nearest) return {};
    }
    return nearest;
}

// A held crate is pulled to the hands and not fixed there, so that it still meets the others.
void physics::handle_crate(onrep::actor<player> self, b2Body *own) {
    b2Vec2 ahead = own->GetWorldVector({1, 0});
    b2Vec2 hands = own->GetPosition() + arm_length * ahead;
    if (self->last.grips && !self->held) self.write()->held = free_crate_near(self.world(), hands);
    b2Body *held = body_of(self->held.handle);
    if (!held) return;
    b2Vec2 way = hands - held->GetPosition();
    b2Vec2 pull = self->last.grips ? grip_stiffness * way : throw_speed * ahead;
    held->SetLinearVelocity(own->GetLinearVelocity() + pull);
    if (!self->last.grips || way.Length() > arm_length) self.write()->held = {};
}

void physics::step(onrep::world_ref world) {
    for (onrep::actor<player> self : world.actors<player>()) {
        b2Body *own = body_of(self.handle());
        if (!own) continue;
        walk(own, self->last.stick);
        handle_crate(self, own);
    }
    engine_.Step(tick_seconds, 8, 3);
    steps_++;
    for (auto [handle, rigid] : bodies_) store(world.find(onrep::ref<body>{handle}), rigid);
}
