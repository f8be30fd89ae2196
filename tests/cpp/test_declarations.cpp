// What is inferred from a struct is what a C game would have declared.
#include "duo.hpp"

namespace engine {
struct alignas(16) vector {
    float x, y, z;
};
struct rotation {
    float x = 0, y = 0, z = 0, w = 1;
};
struct colour {
    uint8_t red = 200, green = 0;
};
} // namespace engine

template <> struct onrep::field_type<engine::vector> : onrep::stored_as<ONREP_VEC3> {};
template <> struct onrep::field_type<engine::rotation> : onrep::stored_as<ONREP_QUAT> {};
template <> struct onrep::description<engine::colour> {
    static constexpr auto describe() {
        return onrep::describe<engine::colour>("colour", field<&engine::colour::red>("red"),
                                               field<&engine::colour::green>("green"));
    }
};

namespace {

using onrep::field;

enum class mood : int16_t { calm, angry };

struct everything {
    bool is_on = true;
    char letter = 'x';
    mood temper = mood::angry;
    uint64_t big = 5;
    float yaw = 1;
    double far[3] = {};
    std::array<float, 3> weights{};
    engine::vector position{};
    engine::rotation turn;
    engine::colour colours[2];
    char name[8] = "anon";
    uint8_t bytes[6] = {};
    uint8_t byte_count = 0;
    onrep::ref<everything> next;
    onrep::peer friends[2];

    static constexpr auto describe() {
        using self = everything;
        return onrep::describe<self>(
                   "everything", field<&self::is_on>("is_on").condition(ONREP_COND_OWNER_ONLY),
                   field<&self::letter>("letter"),
                   field<&self::temper>("temper").range(mood::calm, mood::angry),
                   field<&self::big>("big"), field<&self::yaw, ONREP_ANGLE>("yaw"),
                   field<&self::far>("far").range(-9, 9).step(0.5),
                   field<&self::weights, ONREP_F32>("weights"),
                   field<&self::position>("position").flags(ONREP_POSITION),
                   field<&self::turn>("turn"), field<&self::colours>("colours"),
                   field<&self::name>("name").former_names("title"),
                   field<&self::bytes>("bytes").counted_by<&self::byte_count>(),
                   field<&self::next>("next"), field<&self::friends>("friends"))
            .relevancy(ONREP_RELEVANT_NEARBY)
            .radius(50)
            .priority(2)
            .update_rate(10)
            .flags(ONREP_OUTLIVES_OWNER);
    }
};

void types_options_and_defaults_are_inferred(void **) {
    onrep::schema schema{onrep::classes<everything>()};
    assert_string_equal(schema.error().message, "");
    const onrep_class_desc *type = onrep_schema_class(schema, 0, nullptr);
    const uint32_t expected[][2] = {
        {ONREP_BOOL, 0},   {ONREP_U8, 0},    {ONREP_I16, 0},   {ONREP_U64, 0},  {ONREP_ANGLE, 0},
        {ONREP_DVEC3, 0},  {ONREP_F32, 3},   {ONREP_VEC3, 0},  {ONREP_QUAT, 0}, {ONREP_STRUCT, 2},
        {ONREP_STRING, 0}, {ONREP_BYTES, 0}, {ONREP_ACTOR, 0}, {ONREP_PEER, 2}};
    assert_int_equal(type->state->field_count, std::size(expected));
    const onrep_field_desc *fields = type->state->fields;
    for (uint32_t i = 0; i < std::size(expected); i++) {
        assert_int_equal(fields[i].type, expected[i][0]);
        assert_int_equal(fields[i].capacity, expected[i][1]);
    }
    assert_int_equal(fields[0].condition, ONREP_COND_OWNER_ONLY);
    assert_int_equal(fields[2].int_max, 1);
    assert_true(fields[5].min == -9 && fields[5].max == 9 && fields[5].step == 0.5);
    assert_int_equal(fields[onrep::field_index<&everything::turn>()].offset,
                     offsetof(everything, turn));
    assert_string_equal(fields[10].former_names, "title");
    assert_int_equal(fields[11].count_offset, offsetof(everything, byte_count));
    assert_true(type->radius == 50 && type->priority == 2 && type->update_rate == 10);
    assert_int_equal(type->flags, ONREP_OUTLIVES_OWNER);
    const auto *defaults = static_cast<const everything *>(type->defaults);
    assert_string_equal(defaults->name, "anon");
    assert_int_equal(defaults->colours[1].red, 200);
}

void every_type_reaches_the_client(void **) {
    duo match{onrep::classes<everything>()};
    everything first;
    first.position = {1, 2, 3};
    first.friends[1] = match.player;
    auto sent = match.server.spawn(first, match.player);
    sent.write()->next = sent;
    match.run();
    auto seen = match.client.find(sent);
    assert_true(seen->position.z == 3 && seen->temper == mood::angry);
    assert_true(seen->friends[1] == match.player);
    assert_true(match.client.find(seen->next) == seen);
}

struct twice {
    int32_t a = 0, b = 0;
    static constexpr auto describe() {
        return onrep::describe<twice>("twice", field<&twice::a>("a"), field<&twice::b>("a"));
    }
};

struct ballast {
    int32_t weight = 0;
};
struct misplaced : ballast, everything {
    static constexpr auto describe() {
        return onrep::describe<misplaced, everything>("misplaced");
    }
};

void a_schemas_error_reaches_its_world(void **) {
    onrep::world world(onrep::schema{onrep::classes<twice>()}, ONREP_MODE_HOST);
    assert_null(static_cast<onrep_world *>(world));
    assert_non_null(std::strstr(world.last_error().message, "used twice"));
    assert_false(static_cast<bool>(world.spawn<twice>()));
    assert_int_not_equal(world.dispatch(), ONREP_OK);

    onrep::schema schema{onrep::classes<everything, misplaced>()};
    assert_non_null(std::strstr(schema.error().message, "must be its first"));
}

void a_class_that_the_schema_lacks_is_an_error(void **) {
    onrep::world<> world(onrep::schema{onrep::classes<everything>()}, ONREP_MODE_HOST);
    assert_int_equal(world.class_id<twice>(), ONREP_NO_INDEX);
    assert_false(static_cast<bool>(world.spawn<twice>()));
    assert_int_equal(world.last_error().code, ONREP_ERROR_ARGUMENT);
}

void owners_free_all_in_any_order(void **) {
    int blocks = 0;
    onrep::desc<onrep_allocator> allocator;
    allocator.context = &blocks;
    allocator.allocate = [](void *count, size_t bytes) {
        ++*static_cast<int *>(count);
        return std::malloc(bytes);
    };
    allocator.release = [](void *count, void *memory, size_t) {
        --*static_cast<int *>(count);
        std::free(memory);
    };
    onrep::desc<onrep_world_desc> settings;
    settings.allocator = &allocator;
    settings.user = &blocks;
    {
        onrep::transport transport;
        onrep::world first(onrep::schema(onrep::classes<everything>(), &allocator), settings);
        onrep::udp udp(first);
        transport = onrep::transport(first);
        auto actor = first.spawn<everything>();
        onrep::world second = std::move(first);
        assert_ptr_equal(actor.world().user(), &blocks);
        assert_true(blocks > 0 && udp.port() > 0 && actor->is_on);
    }
    assert_int_equal(blocks, 0);
}

struct ferry {
    float x = 0;

    static constexpr auto describe() {
        return onrep::describe<ferry>("ferry", field<&ferry::x>("x").flags(ONREP_PREDICTED));
    }
};

void a_step_needs_no_input(void **) {
    onrep::classes<ferry> classes;
    classes.on_step<ferry>([](onrep::actor<ferry> self) { self.write()->x++; });
    onrep::world world(onrep::schema{classes}, ONREP_MODE_HOST);
    auto boat = world.spawn<ferry>();
    assert_ok(world.set_tolerance<&ferry::x>(0.5));
    assert_true(world.tolerance<&ferry::x>() == 0.5);
    assert_ok(boat.set_predicted(true));
    assert_ok(world.set_time(0));
    while (world.next_tick()) continue;
    assert_true(boat.is_moved_here() && boat->x == 1);
}

} // namespace

int main() {
    const CMUnitTest tests[] = {
        cmocka_unit_test(types_options_and_defaults_are_inferred),
        cmocka_unit_test(every_type_reaches_the_client),
        cmocka_unit_test(a_schemas_error_reaches_its_world),
        cmocka_unit_test(a_class_that_the_schema_lacks_is_an_error),
        cmocka_unit_test(a_step_needs_no_input),
        cmocka_unit_test(owners_free_all_in_any_order),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
