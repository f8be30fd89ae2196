// A crate's prediction is taken before any replay has mended it, since that is what is drawn.
#include "referee.hpp"

namespace {

constexpr float least_speed = 0.05F;
constexpr float contact_gap = 0.03F; // Box2D holds bodies about a centimetre apart
constexpr float pile_width = 2 * half_crate * pile_side;

bool moves(const body &state) {
    return state.velocity.Length() > least_speed;
}

// Below zero where there is a gap.
float depth_in(const body &box, b2Vec2 centre) {
    b2Vec2 beyond =
        b2Abs(b2MulT(b2Rot(box.angle), centre - box.position)) - b2Vec2(half_crate, half_crate);
    float distance = b2Max(beyond, b2Vec2(0, 0)).Length() + b2Min(b2Max(beyond.x, beyond.y), 0.0F);
    return player_radius - distance;
}

} // namespace

referee::referee(match &watched) : match_(watched) {
    watched.server.on_moved = [this](uint64_t tick) {
        judge_guesses(tick);
        watch_players();
    };
    for (machine &client : watched.clients)
        client.on_moved = [this, &client](uint64_t tick) { note_guesses(client, tick); };
}

void referee::watch_frame() {
    in_contact_.clear();
    for (const machine &client : match_.clients) {
        if (!client.own_player()) continue;
        b2Vec2 centre = client.own_player().view()->position;
        float deepest = -b2_maxFloat;
        for (onrep::actor<crate> each : client.world.actors<crate>()) {
            const crate &drawn = *each.view();
            if (moves(drawn)) deepest = b2Max(deepest, depth_in(drawn, centre));
        }
        if (deepest < -contact_gap) continue;
        overlaps.push_back(b2Max(deepest, 0.0F));
        in_contact_.insert(&client);
    }
}

void referee::note_guesses(const machine &client, uint64_t tick) {
    if (!in_contact_.count(&client)) return;
    for (onrep::actor<crate> each : client.world.actors<crate>()) {
        if (each.is_moved_here())
            guesses_.insert({tick, {each.handle(), each->position, moves(*each.read())}});
    }
}

void referee::judge_guesses(uint64_t tick) {
    auto [first, end] = guesses_.equal_range(tick);
    for (auto at = first; at != end; ++at) {
        const guess &made = at->second;
        const crate &actual = *match_.server.world.find(onrep::ref<crate>{made.crate}).read();
        if (made.moves || moves(actual))
            errors.push_back(b2Distance(made.position, actual.position));
    }
    guesses_.erase(guesses_.begin(), end);
}

void referee::watch_players() {
    std::vector<b2Vec2> places;
    for (onrep::actor<player> each : match_.server.world.actors<player>()) {
        places.push_back(each->position);
        if (each->held) carriers_.insert(each.handle());
        if (!each->held && carriers_.erase(each.handle()) && !each->last.grips) throws++;
    }
    ticks++;
    if (places.size() == 2 && b2Distance(places[0], places[1]) < pile_width) ticks_together++;
}
