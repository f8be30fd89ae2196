// The first client's screen. A bot steers it until a key is pressed.
#include <cmath>
#include <cstdio>

#include "match.hpp"

#ifdef CRATES_HAS_SDL
#include <SDL.h>

namespace {

constexpr float metres_across = 26;
constexpr double longest_frame = 0.1;
constexpr SDL_Color floor_colour{44, 48, 56, 255}, predicted_colour{226, 166, 84, 255},
    followed_colour{136, 108, 76, 255}, own_colour{96, 204, 132, 255},
    other_colour{100, 156, 236, 255};

struct camera {
    SDL_Renderer *renderer;
    b2Vec2 centre, half_screen;

    // A regular polygon, whose first corner lies at `angle`.
    void fill(b2Vec2 middle, float radius, int corners, float angle, SDL_Color colour) const {
        float scale = 2 * half_screen.x / metres_across;
        auto corner = [&](int index) {
            b2Rot turn(angle + 2 * b2_pi * static_cast<float>(index) / static_cast<float>(corners));
            b2Vec2 at = scale * (middle + radius * turn.GetXAxis() - centre);
            return SDL_Vertex{{half_screen.x + at.x, half_screen.y - at.y}, colour, {0, 0}};
        };
        for (int i = 1; i + 1 < corners; i++) {
            const SDL_Vertex triangle[] = {corner(0), corner(i), corner(i + 1)};
            SDL_RenderGeometry(renderer, nullptr, triangle, 3, nullptr, 0);
        }
    }

    void fill_square(b2Vec2 middle, float half_side, float angle, SDL_Color colour) const {
        fill(middle, half_side * std::sqrt(2.0F), 4, angle + b2_pi / 4, colour);
    }
};

void draw(SDL_Renderer *renderer, const machine &client) {
    int width = 0;
    int height = 0;
    SDL_GetRendererOutputSize(renderer, &width, &height);
    onrep::actor<player> self = client.own_player();
    camera eye{renderer, self ? self.view()->position : b2Vec2(0, 0),
               0.5F * b2Vec2(static_cast<float>(width), static_cast<float>(height))};
    SDL_SetRenderDrawColor(renderer, 16, 16, 20, 255);
    SDL_RenderClear(renderer);
    eye.fill_square({0, 0}, half_floor, 0, floor_colour);
    for (onrep::actor<crate> each : client.world.actors<crate>()) {
        const crate &drawn = *each.view();
        eye.fill_square(drawn.position, half_crate, drawn.angle,
                        each.is_moved_here() ? predicted_colour : followed_colour);
    }
    for (onrep::actor<player> each : client.world.actors<player>()) {
        const player &drawn = *each.view();
        eye.fill(drawn.position, player_radius, 24, 0, each == self ? own_colour : other_colour);
        eye.fill(drawn.position + 0.2F * b2Rot(drawn.angle).GetXAxis(), 0.2F, 3, drawn.angle,
                 floor_colour);
    }
    SDL_RenderPresent(renderer);
}

controls read_keys(onrep::actor<player>) {
    const Uint8 *keys = SDL_GetKeyboardState(nullptr);
    auto either = [keys](SDL_Scancode a, SDL_Scancode b) {
        return keys[a] || keys[b] ? 1.0F : 0.0F;
    };
    return {{either(SDL_SCANCODE_D, SDL_SCANCODE_RIGHT) - either(SDL_SCANCODE_A, SDL_SCANCODE_LEFT),
             either(SDL_SCANCODE_W, SDL_SCANCODE_UP) - either(SDL_SCANCODE_S, SDL_SCANCODE_DOWN)},
            keys[SDL_SCANCODE_SPACE] != 0};
}

// False once the player wants to leave.
bool take_events(machine &client) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT) return false;
        if (event.type != SDL_KEYDOWN) continue;
        if (event.key.keysym.sym == SDLK_ESCAPE) return false;
        client.steer = read_keys;
    }
    return true;
}

double seconds_now() {
    return static_cast<double>(SDL_GetPerformanceCounter()) /
           static_cast<double>(SDL_GetPerformanceFrequency());
}

void play(match &game, SDL_Renderer *renderer, double seconds) {
    double start = seconds_now();
    for (double last = start;
         take_events(game.clients[0]) && (seconds <= 0 || last - start < seconds);) {
        SDL_Delay(1); // where there is no vertical sync
        double now = seconds_now();
        game.run_frame(std::fmin(now - last, longest_frame));
        last = now;
        draw(renderer, game.clients[0]);
    }
}

} // namespace

int run_window(const options &chosen) {
    match game(chosen);
    SDL_Window *window = nullptr;
    if (!game.failure() && SDL_Init(SDL_INIT_VIDEO) == 0) {
        window = SDL_CreateWindow("crates: arrows to push, hold space to carry, let go to throw",
                                  SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 1200, 750,
                                  SDL_WINDOW_RESIZABLE);
    }
    SDL_Renderer *renderer =
        window ? SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC) : nullptr;
    if (renderer) {
        play(game, renderer, chosen.seconds);
        SDL_DestroyRenderer(renderer);
    } else {
        std::fprintf(stderr, "crates: %s\n", game.failure() ? game.failure() : SDL_GetError());
    }
    if (window) SDL_DestroyWindow(window);
    SDL_Quit();
    return renderer ? 0 : 1;
}

#else

int run_window(const options &) {
    std::fputs("crates: it was built without SDL2, and so has no window; try demo\n", stderr);
    return 1;
}

#endif
