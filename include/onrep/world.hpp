/// @file
/// A world, a reference to one, and what spawning and levels are given.
#ifndef ONREP_WORLD_HPP
#define ONREP_WORLD_HPP

#include <string>
#include <utility>

#include "schema.hpp"

namespace onrep {

/// How an actor starts. A peer converts to it as the owner, and an actor as the parent.
class spawn_options {
  public:
    spawn_options() = default;
    spawn_options(peer value) {
        owner(value);
    }
    spawn_options(any_actor value) {
        parent(value);
    }
    template <class T> spawn_options(actor<T> value) {
        parent(value);
    }

    spawn_options &owner(peer value) {
        raw_.owner = value.handle;
        return *this;
    }
    spawn_options &parent(any_actor value) {
        raw_.parent = value.handle();
        return *this;
    }
    spawn_options &group(uint64_t value) {
        raw_.group = value;
        return *this;
    }
    spawn_options &user(void *value) {
        raw_.user = value;
        return *this;
    }
    spawn_options &local() {
        raw_.flags |= ONREP_SPAWN_LOCAL;
        return *this;
    }

  private:
    template <class> friend class basic_world_ref;
    desc<onrep_spawn_desc> raw_;
};

/// A level's name and its placed actors, for world_ref::load_level.
class level {
  public:
    explicit level(std::string name) : name_(std::move(name)) {
    }

    template <class T> level &place(uint64_t key, const T &state, void *user = nullptr) {
        placements_.push_back({key, detail::class_key<T>, std::make_shared<T>(state), user});
        return *this;
    }

  private:
    template <class> friend class basic_world_ref;
    struct placement {
        uint64_t key, class_key;
        std::shared_ptr<const void> state;
        void *user;
    };
    std::string name_;
    std::vector<placement> placements_;

    template <class Use> onrep_result describe(onrep_world *raw, Use use) const {
        std::vector<onrep_placement_desc> placements;
        placements.reserve(placements_.size());
        for (const placement &placed : placements_) {
            placements.push_back({sizeof(onrep_placement_desc),
                                  detail::class_id_in(raw, placed.class_key), placed.key,
                                  placed.state.get(), placed.user});
        }
        onrep_level_desc whole = {sizeof whole, static_cast<uint32_t>(placements.size()),
                                  name_.c_str(), placements.data()};
        return use(&whole);
    }
};

/// A world that something else owns. It is as cheap to copy as a pointer. `Classes` is its
/// onrep::classes, whose ids are then constants, or void, and then they are looked up.
///
/// The call that runs a handler throws what that threw, once the library has finished its work. If
/// several threw, each later dispatch, poll or next_step throws one more, and does nothing else.
template <class Classes> class basic_world_ref {
  public:
    basic_world_ref() = default;
    /// `raw` is that of an onrep::world with these classes.
    explicit basic_world_ref(onrep_world *raw) : raw_(raw) {
    }
    template <class Other, class Own = Classes, class = std::enable_if_t<std::is_void_v<Own>>>
    basic_world_ref(const basic_world_ref<Other> &other) : raw_(other) {
    }

    /// Null if it could not be created.
    operator onrep_world *() const {
        return raw_;
    }
    const onrep_error &last_error() const {
        return *onrep_last_error(raw_);
    }
    /// As they are now, with the descriptor's own callbacks.
    const onrep_world_desc *settings() const {
        return raw_ ? &detail::games_settings(raw_) : nullptr;
    }
    /// The `user` that its descriptor had.
    template <class User = void> User *user() const {
        return static_cast<User *>(onrep_world_user(raw_));
    }
    bool is_server() const {
        return onrep_is_server(raw_) != 0;
    }
    onrep_status status() const {
        return static_cast<onrep_status>(onrep_world_status(raw_));
    }
    onrep_result close(const char *text = nullptr) const {
        return onrep_close(raw_, text);
    }
    onrep_result set_jobs(const onrep_jobs_desc &jobs) const {
        return onrep_set_jobs(raw_, &jobs);
    }
    onrep_result server_key(uint8_t (&key)[ONREP_KEY_BYTES]) const {
        return onrep_server_key(raw_, key);
    }

    // Datagrams, for a game that moves them itself

    onrep_result listen() const {
        return onrep_listen(raw_);
    }
    onrep_result connect(const onrep_address *addresses, uint32_t count = 1) const {
        return onrep_connect(raw_, addresses, count);
    }
    onrep_result set_unreachable(const char *text = nullptr) const {
        return onrep_set_unreachable(raw_, text);
    }
    onrep_result receive(const onrep_address &from, const void *data, uint32_t size) const {
        return onrep_receive(raw_, &from, data, size);
    }
    const onrep_datagram *next_datagram() const {
        return onrep_next_datagram(raw_);
    }

    // A frame

    onrep_result set_time(double seconds) const {
        return onrep_set_time(raw_, seconds);
    }
    onrep_result set_unix_time(double seconds) const {
        return onrep_set_unix_time(raw_, seconds);
    }
    onrep_result dispatch() const {
        onrep_world *raw = raw_; // a handler may move this object
        detail::rethrow_earlier(raw);
        onrep_result result = onrep_dispatch(raw);
        detail::rethrow_any(raw);
        return result;
    }
    event poll() const {
        return take(onrep_poll);
    }
    bool next_tick() const {
        return detail::rethrowing(raw_, [this] { return onrep_next_tick(raw_); }) != 0;
    }
    onrep_result run_steps() const {
        return detail::rethrowing(raw_, [this] { return onrep_run_steps(raw_); });
    }
    event next_step() const {
        return take(onrep_next_step);
    }
    onrep_result refuse_call(const char *text = nullptr) const {
        return onrep_refuse_call(raw_, text);
    }

    double time() const {
        return onrep_time(raw_);
    }
    double next_tick_time() const {
        return onrep_next_tick_time(raw_);
    }
    uint64_t current_tick() const {
        return onrep_current_tick(raw_);
    }
    double tick_seconds() const {
        return onrep_tick_seconds(raw_);
    }
    double server_time() const {
        return onrep_server_time(raw_);
    }
    uint64_t server_tick() const {
        return onrep_server_tick(raw_);
    }
    double view_time() const {
        return onrep_view_time(raw_);
    }

    // Actors

    /// A class that the schema lacks is a compile error, or without `Classes` is ONREP_NO_INDEX.
    template <class T> uint32_t class_id() const {
        if constexpr (std::is_void_v<Classes>)
            return detail::class_id_in(raw_, detail::class_key<T>);
        else
            return Classes::template id_of<T>();
    }
    template <class T> actor<T> spawn() const {
        return {raw_, onrep_spawn(raw_, class_id<T>(), nullptr)};
    }
    template <class T> actor<T> spawn(const spawn_options &options) const {
        return {raw_, onrep_spawn(raw_, class_id<T>(), &options.raw_)};
    }
    template <class T, class = std::enable_if_t<detail::is_described<T>>>
    actor<T> spawn(const T &state, spawn_options options = {}) const {
        options.raw_.state = &state;
        return spawn<T>(options);
    }
    /// The actor lives in `state`: see ONREP_SPAWN_BOUND.
    template <class T> actor<T> spawn_bound(T *state, spawn_options options = {}) const {
        options.raw_.flags |= ONREP_SPAWN_BOUND;
        options.raw_.state = state;
        return spawn<T>(options);
    }
    template <class T> actor<T> predict_spawn(const T &state, spawn_options options = {}) const {
        options.raw_.state = &state;
        return {raw_, onrep_predict_spawn(raw_, class_id<T>(), &options.raw_)};
    }
    /// For the member's class, or for T, and for those derived from it.
    template <auto Member, class T = detail::owner_of<Member>>
    onrep_result set_tolerance(double most) const {
        return onrep_set_tolerance(raw_, class_id<T>(), field_index<Member, T>(), most);
    }
    template <auto Member, class T = detail::owner_of<Member>> double tolerance() const {
        return onrep_get_tolerance(raw_, class_id<T>(), field_index<Member, T>());
    }
    /// The actor that a reference names. It is null if that is absent, or of another class.
    template <class T> actor<T> find(ref<T> reference) const {
        return {raw_, onrep_is_a(raw_, reference.handle, class_id<T>()) ? reference.handle : 0};
    }
    any_actor find(ref<> reference) const {
        return {raw_, reference.handle};
    }
    /// This world's actor for one that may be another world's.
    template <class T> actor<T> find(actor<T> other) const {
        return find(ref<T>{other.handle()});
    }
    template <class T> actor<T> find_owned(peer owner) const {
        return {raw_, onrep_find_owned(raw_, owner.handle, class_id<T>())};
    }
    /// Those of class T and of the classes derived from it.
    template <class T> auto actors() const {
        return range(actor<T>(raw_, 0), [world = raw_, id = class_id<T>()](actor<T> after) {
            return actor<T>(world, onrep_next_actor(world, id, after.handle()));
        });
    }
    auto owned_by(peer owner) const {
        return range(any_actor(raw_, 0), [world = raw_, owner](any_actor after) {
            return any_actor(world, onrep_next_owned(world, owner.handle, after.handle()));
        });
    }
    template <class T>
    onrep_result copy_actors(bool is_view, uint32_t row_size, void *rows, size_t size,
                             uint32_t *count) const {
        return onrep_copy_actors(raw_, class_id<T>(), is_view, row_size, rows, size, count);
    }

    // Peers

    peer local_peer() const {
        return {onrep_local_peer(raw_)};
    }
    auto peers() const {
        return range(peer{}, [world = raw_](peer after) {
            return peer{onrep_next_peer(world, after.handle)};
        });
    }
    uint64_t player_id_of(peer whom) const {
        return onrep_player_id_of(raw_, whom.handle);
    }
    template <class User = void> User *peer_user_of(peer whom) const {
        return static_cast<User *>(onrep_peer_user_of(raw_, whom.handle));
    }
    onrep_result set_peer_user(peer whom, void *user) const {
        return onrep_set_peer_user(raw_, whom.handle, user);
    }
    bool is_ready(peer whom) const {
        return onrep_is_ready(raw_, whom.handle) != 0;
    }
    onrep_result set_ready(bool is_ready) const {
        return onrep_set_ready(raw_, is_ready);
    }
    onrep_result admit(peer whom, uint64_t player_id = 0) const {
        return onrep_admit(raw_, whom.handle, player_id);
    }
    onrep_result kick(peer whom, const char *text = nullptr) const {
        return onrep_kick(raw_, whom.handle, text);
    }
    onrep_result set_budget(peer whom, uint32_t bytes_per_second) const {
        return onrep_set_budget(raw_, whom.handle, bytes_per_second);
    }
    onrep_result join_group(peer whom, uint64_t group) const {
        return onrep_join_group(raw_, whom.handle, group);
    }
    onrep_result leave_group(peer whom, uint64_t group) const {
        return onrep_leave_group(raw_, whom.handle, group);
    }
    bool is_in_group(peer whom, uint64_t group) const {
        return onrep_is_in_group(raw_, whom.handle, group) != 0;
    }
    onrep_result set_viewpoint(peer whom, uint32_t index, any_actor followed) const {
        return onrep_set_viewpoint(raw_, whom.handle, index, followed.handle());
    }
    const onrep_peer_settings *peer_settings(peer whom) const {
        return onrep_get_peer_settings(raw_, whom.handle);
    }

    // Levels

    onrep_result load_level(const level &next) const {
        return next.describe(raw_, [this](auto whole) { return onrep_load_level(raw_, whole); });
    }
    onrep_result unload_level() const {
        return onrep_load_level(raw_, nullptr);
    }
    const char *level_name() const {
        return onrep_level_name(raw_);
    }
    any_actor find_placed(uint64_t key) const {
        return {raw_, onrep_find_placed(raw_, key)};
    }
    onrep_placed_status placed_status_of(uint64_t key) const {
        return static_cast<onrep_placed_status>(onrep_placed_status_of(raw_, key));
    }

    // Saves

    /// Empty if it fails.
    std::vector<uint8_t> save() const {
        uint64_t size = 0;
        const auto *bytes = static_cast<const uint8_t *>(onrep_save(raw_, &size));
        return {bytes, bytes + size};
    }
    onrep_result load(const void *bytes, size_t size) const {
        return onrep_load(raw_, bytes, size, nullptr);
    }
    onrep_result load(const void *bytes, size_t size, const level &saved) const {
        return saved.describe(raw_,
                              [&](auto whole) { return onrep_load(raw_, bytes, size, whole); });
    }

    // Recordings

    /// Of everything, or of what one peer may see.
    uint32_t start_recording(peer whose = {}, double keyframe_interval = 0) const {
        onrep_recording_desc what = {sizeof what, 0, whose.handle, keyframe_interval};
        return onrep_start_recording(raw_, &what);
    }
    const onrep_part *next_part(uint32_t recording) const {
        return onrep_next_part(raw_, recording);
    }
    onrep_result add_marker(uint32_t recording, const char *text) const {
        return onrep_add_marker(raw_, recording, text);
    }
    onrep_result stop_recording(uint32_t recording) const {
        return onrep_stop_recording(raw_, recording);
    }
    onrep_result feed(const void *bytes, size_t size) const {
        return onrep_feed(raw_, bytes, size);
    }
    onrep_result seek(uint64_t tick) const {
        return onrep_seek(raw_, tick);
    }
    onrep_result set_playback_speed(double speed) const {
        return onrep_set_playback_speed(raw_, speed);
    }
    const onrep_playback *playback() const {
        return onrep_get_playback(raw_);
    }
    const char *marker(uint32_t index, uint64_t *tick = nullptr) const {
        return onrep_get_marker(raw_, index, tick);
    }

    // Figures

    const onrep_world_stats *stats() const {
        return onrep_get_world_stats(raw_);
    }
    const onrep_peer_stats *peer_stats(peer whom) const {
        return onrep_get_peer_stats(raw_, whom.handle);
    }
    const onrep_motion_stats *motion_stats() const {
        return onrep_get_motion_stats(raw_);
    }
    onrep_result start_profile() const {
        return onrep_start_profile(raw_);
    }
    onrep_result stop_profile() const {
        return onrep_stop_profile(raw_);
    }
    const onrep_profile *profile(peer whom = {}) const {
        return onrep_get_profile(raw_, whom.handle);
    }
    const onrep_profile_row *profile_row(uint32_t index) const {
        return onrep_get_profile_row(raw_, index);
    }
    const char *format_profile(peer whom = {}) const {
        return onrep_format_profile(raw_, whom.handle);
    }

  private:
    template <class> friend class world;
    onrep_world *raw_ = nullptr;

    /* What a validator throws waits for the next call if there is an event, which must not be lost.
     */
    event take(const onrep_event *(*next)(onrep_world *)) const {
        onrep_world *raw = raw_; // a validator may move this object
        detail::rethrow_earlier(raw);
        event taken(raw, next(raw));
        if (!taken) detail::rethrow_any(raw);
        return taken;
    }
};

inline world_ref any_actor::world() const {
    return world_ref(world_);
}

inline world_ref event::world() const {
    return world_ref(world_);
}

/// Owns a world. Do not destroy it from within one of its handlers. Its schema gives it its
/// `Classes`; `world<>` can hold any world.
template <class Classes = void> class world : public basic_world_ref<Classes> {
  public:
    world() = default;

    /// Test it afterwards, and see last_error(). A handler, if one follows, gets each dispatched
    /// event that its class has none for, in place of the descriptor's `on_event`.
    template <class... Handler>
    world(const schema<Classes> &classes, onrep_world_desc settings, Handler... handler)
        : context_(std::make_unique<detail::context>()), error_(classes.error()) {
        if (!classes) return;
        context_->schema = classes.data_;
        context_->classes = classes.data_->classes.data();
        context_->table = classes.data_->table;
        context_->throws = &detail::all_throws;
        context_->settings.on_event = settings.on_event;
        context_->on_event = make_handler(settings.on_event, std::move(handler)...);
        settings.schema = classes;
        context_->log_context = std::exchange(settings.log_context, context_.get());
        if (settings.log) context_->log = std::exchange(settings.log, detail::on_log);
        if (context_->on_event) settings.on_event = context_->on_event->callback;
        if (classes.data_->notifies_relations) settings.on_event = detail::on_relation_or_other;
        raw_ = onrep_world_create(&settings, &error_);
    }
    template <class... Handler>
    world(const schema<Classes> &classes, onrep_mode mode, Handler... handler)
        : world(classes, settings_for(mode), std::move(handler)...) {
    }

    world(world &&other) noexcept {
        take_over(other);
    }
    template <class Other, class Own = Classes, class = std::enable_if_t<std::is_void_v<Own>>>
    world(world<Other> &&other) noexcept {
        take_over(other);
    }
    world &operator=(world &&other) noexcept {
        if (this == &other) return *this;
        destroy();
        take_over(other);
        return *this;
    }
    ~world() {
        destroy();
    }

    /// Also tells why the world, or its schema, could not be created.
    const onrep_error &last_error() const {
        return raw_ ? *onrep_last_error(raw_) : error_;
    }

  private:
    template <class> friend class world;
    using basic_world_ref<Classes>::raw_;
    std::unique_ptr<detail::context> context_;
    onrep_error error_{};

    template <class Other> void take_over(world<Other> &other) noexcept {
        raw_ = std::exchange(other.raw_, nullptr);
        context_ = std::move(other.context_);
        error_ = other.error_;
    }

    /* Within a handler the library refuses, and goes on using the context. */
    void destroy() noexcept {
        if (onrep_world_destroy(raw_) != ONREP_OK) static_cast<void>(context_.release());
    }

    static onrep_world_desc settings_for(onrep_mode mode) {
        desc<onrep_world_desc> settings;
        settings.mode = mode;
        return settings;
    }

    static std::shared_ptr<detail::handler> make_handler(onrep_event_fn callback) {
        if (!callback) return nullptr;
        return detail::make_handler<detail::hook_world>(
            [callback](onrep_world *raw, const onrep_event &given) {
                callback(raw, &given);
                return true;
            });
    }
    template <class Function, class... Object>
    static std::shared_ptr<detail::handler> make_handler(onrep_event_fn, Function function,
                                                         Object... object) {
        static_assert(std::is_invocable_v<decltype(detail::callable(function)), Object..., event>,
                      "onrep: a world's handler takes an onrep::event");
        return detail::make_handler<detail::hook_world>(
            [function = std::move(function), object...](onrep_world *raw,
                                                        const onrep_event &given) mutable {
                std::invoke(detail::callable(function), object..., event(raw, &given));
                return true;
            });
    }
};

} // namespace onrep

#endif
