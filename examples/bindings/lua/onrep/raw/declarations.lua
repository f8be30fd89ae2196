-- Made by `make bindings` from include/onrep/api.json. Do not edit.
local ffi = require("ffi")
-- The FFI keeps its types when this module is loaded anew, and refuses them twice.
if pcall(ffi.typeof, "onrep_world_desc") then return end
ffi.cdef([[
typedef uint64_t onrep_actor;
typedef uint64_t onrep_peer;
typedef int32_t onrep_result;
typedef struct onrep_schema onrep_schema;
typedef struct onrep_world onrep_world;
typedef struct onrep_transport onrep_transport;
typedef struct onrep_simulator onrep_simulator;
typedef struct onrep_udp onrep_udp;
typedef struct onrep_error onrep_error;
typedef struct onrep_allocator onrep_allocator;
typedef struct onrep_spawn_desc onrep_spawn_desc;
typedef struct onrep_event onrep_event;
typedef struct onrep_jobs_desc onrep_jobs_desc;
typedef struct onrep_placement_desc onrep_placement_desc;
typedef struct onrep_level_desc onrep_level_desc;
typedef struct onrep_motion_stats onrep_motion_stats;
typedef struct onrep_profile_row onrep_profile_row;
typedef struct onrep_profile onrep_profile;
typedef struct onrep_recording_desc onrep_recording_desc;
typedef struct onrep_part onrep_part;
typedef struct onrep_playback onrep_playback;
typedef struct onrep_file_info onrep_file_info;
typedef struct onrep_struct_desc onrep_struct_desc;
typedef struct onrep_field_desc onrep_field_desc;
typedef struct onrep_rpc_desc onrep_rpc_desc;
typedef struct onrep_class_desc onrep_class_desc;
typedef struct onrep_schema_desc onrep_schema_desc;
typedef struct onrep_ticket_desc onrep_ticket_desc;
typedef struct onrep_actor_settings onrep_actor_settings;
typedef struct onrep_peer_settings onrep_peer_settings;
typedef struct onrep_address onrep_address;
typedef struct onrep_datagram onrep_datagram;
typedef struct onrep_faults onrep_faults;
typedef struct onrep_simulator_desc onrep_simulator_desc;
typedef struct onrep_world_stats onrep_world_stats;
typedef struct onrep_peer_stats onrep_peer_stats;
typedef struct onrep_udp_desc onrep_udp_desc;
typedef struct onrep_path onrep_path;
typedef struct onrep_world_desc onrep_world_desc;
typedef void *(*onrep_allocator_allocate_fn)(void *context, size_t bytes);
typedef void (*onrep_allocator_release_fn)(void *context, void *memory, size_t bytes);
typedef void (*onrep_log_fn)(void *context, uint32_t level, const char *message);
typedef void (*onrep_event_fn)(onrep_world *world, const onrep_event *event);
typedef void (*onrep_job_fn)(void *work, uint32_t index);
typedef void *(*onrep_start_jobs_fn)(void *context, onrep_job_fn job, void *work, uint32_t count);
typedef void (*onrep_finish_jobs_fn)(void *context, void *started);
typedef int32_t (*onrep_validate_fn)(onrep_world *world, const onrep_event *event);
struct onrep_error {
    onrep_result code;
    char message[252];
};
struct onrep_allocator {
    uint32_t size;
    uint32_t reserved;
    onrep_allocator_allocate_fn allocate;
    onrep_allocator_release_fn release;
    void *context;
    void *reserved_ptr;
};
struct onrep_spawn_desc {
    uint32_t size;
    uint32_t flags;
    onrep_peer owner;
    onrep_actor parent;
    uint64_t group;
    const void *state;
    void *user;
};
struct onrep_event {
    uint32_t size;
    uint32_t type;
    onrep_actor actor;
    onrep_peer peer;
    uint64_t tick;
    double age;
    const void *data;
    const void *old_value;
    const void *old_state;
    const char *text;
    uint32_t class_id;
    uint32_t index;
    uint32_t element;
    uint32_t flags;
    uint32_t reason;
    onrep_result code;
    uint32_t data_size;
    uint32_t reserved;
    onrep_actor replaced;
};
struct onrep_jobs_desc {
    uint32_t size;
    uint32_t threads;
    onrep_start_jobs_fn start;
    onrep_finish_jobs_fn finish;
    void *context;
    void *reserved_ptr;
};
struct onrep_placement_desc {
    uint32_t size;
    uint32_t class_id;
    uint64_t key;
    const void *state;
    void *user;
};
struct onrep_level_desc {
    uint32_t size;
    uint32_t placement_count;
    const char *name;
    const onrep_placement_desc *placements;
};
struct onrep_motion_stats {
    uint32_t size;
    uint32_t reserved;
    uint64_t predicted_steps;
    uint64_t corrections;
    uint64_t replayed_steps;
    uint64_t inputs_applied;
    uint64_t inputs_missed;
    double input_wait;
};
struct onrep_profile_row {
    uint32_t size;
    uint32_t kind;
    uint32_t class_id;
    uint32_t index;
    uint64_t bits;
    uint64_t count;
};
struct onrep_profile {
    uint32_t size;
    uint32_t row_count;
    uint64_t bits;
    double seconds;
};
struct onrep_recording_desc {
    uint32_t size;
    uint32_t reserved;
    onrep_peer peer;
    double keyframe_interval;
};
struct onrep_part {
    uint32_t size;
    uint32_t kind;
    uint64_t tick;
    const void *data;
    void *reserved_ptr;
    uint32_t data_size;
    uint32_t reserved;
};
struct onrep_playback {
    uint32_t size;
    uint32_t marker_count;
    uint64_t first_tick;
    uint64_t last_tick;
    uint64_t tick;
    double speed;
    uint64_t waiting_bytes;
};
struct onrep_file_info {
    uint32_t size;
    uint32_t kind;
    uint64_t tick;
    uint32_t version;
    uint32_t tick_rate;
    uint32_t schema_offset;
    uint32_t schema_size;
    char level[256];
};
struct onrep_struct_desc {
    uint32_t size;
    uint32_t struct_size;
    uint32_t field_count;
    uint32_t reserved;
    const onrep_field_desc *fields;
    const char *name;
};
struct onrep_field_desc {
    uint32_t size;
    uint32_t type;
    double min;
    double max;
    double step;
    int64_t int_min;
    int64_t int_max;
    const char *name;
    onrep_event_fn on_rep;
    const onrep_struct_desc *members;
    const char *key;
    uint32_t offset;
    uint32_t element_size;
    uint32_t capacity;
    uint32_t count_offset;
    uint32_t count_size;
    uint32_t condition;
    uint32_t flags;
    uint32_t reserved;
    const char *former_names;
    void *reserved_ptr;
};
struct onrep_rpc_desc {
    uint32_t size;
    uint32_t kind;
    double max_per_second;
    const char *name;
    const onrep_struct_desc *args;
    onrep_event_fn handler;
    onrep_validate_fn validate;
    uint32_t flags;
    uint32_t reserved;
    const char *former_names;
    void *reserved_ptr;
};
struct onrep_class_desc {
    uint32_t size;
    uint32_t flags;
    double radius;
    double priority;
    double update_rate;
    const char *name;
    const onrep_struct_desc *state;
    const void *defaults;
    const onrep_rpc_desc *rpcs;
    onrep_event_fn on_spawn;
    onrep_event_fn on_despawn;
    onrep_event_fn on_role;
    onrep_event_fn on_relevancy;
    uint32_t rpc_count;
    uint32_t relevancy;
    const onrep_struct_desc *input;
    onrep_event_fn on_step;
    onrep_validate_fn validate_write;
    void *reserved_ptr;
    const char *base;
    const char *former_names;
};
struct onrep_schema_desc {
    uint32_t size;
    uint32_t class_count;
    const onrep_class_desc *classes;
    const onrep_allocator *allocator;
};
struct onrep_ticket_desc {
    uint32_t size;
    uint32_t reserved;
    uint64_t player_id;
    double expires_at;
    const uint8_t *secret_key;
    const uint8_t *server_key;
};
struct onrep_actor_settings {
    uint32_t size;
    uint32_t override_mode;
    double radius;
    double priority;
    const uint32_t *inactive_fields;
    void *reserved_ptr;
    uint32_t inactive_count;
    int32_t is_predicted;
    uint64_t awaited_player_id;
};
struct onrep_peer_settings {
    uint32_t size;
    uint32_t budget;
    const onrep_actor *viewpoints;
    void *reserved_ptr;
};
struct onrep_address {
    uint8_t bytes[32];
};
struct onrep_datagram {
    uint32_t size;
    uint32_t data_size;
    const onrep_address *to;
    const uint8_t *data;
};
struct onrep_faults {
    uint32_t size;
    uint32_t queue_bytes;
    double delay;
    double jitter;
    double loss;
    double burst;
    double duplicates;
    double reordering;
    double bytes_per_second;
};
struct onrep_simulator_desc {
    uint32_t size;
    uint32_t reserved;
    uint64_t seed;
    const onrep_faults *faults;
    const onrep_allocator *allocator;
};
struct onrep_world_stats {
    uint32_t size;
    uint32_t actors;
    uint64_t bytes_sent;
    uint64_t bytes_received;
    uint64_t datagrams_sent;
    uint64_t datagrams_received;
    uint64_t datagrams_dropped;
    uint64_t spawns_sent;
    uint64_t updates_sent;
    uint64_t updates_deferred;
    uint64_t rpcs_sent;
    uint64_t rpcs_received;
    uint64_t rpcs_dropped;
    uint64_t warnings;
    double unix_time;
    uint64_t datagrams_lost;
    uint64_t refused_version;
    uint64_t refused_encryption;
    uint64_t refused_closing;
    uint64_t refused_crowded;
    uint32_t threads;
    uint32_t reserved;
};
struct onrep_peer_stats {
    uint32_t size;
    uint32_t reserved;
    double round_trip;
    double jitter;
    double loss;
    double send_rate;
    uint64_t bytes_sent;
    uint64_t bytes_received;
    uint64_t datagrams_sent;
    uint64_t datagrams_received;
    uint64_t datagrams_lost;
    uint64_t queued_bytes;
};
struct onrep_udp_desc {
    uint32_t size;
    uint32_t port;
    uint64_t seed;
    const char *address;
    const onrep_faults *faults;
    void *loop;
    void *reserved_ptr;
    uint32_t flags;
    uint32_t reserved;
    uint32_t threads;
    uint32_t reserved2;
};
struct onrep_path {
    uint32_t size;
    uint32_t depth;
    const onrep_struct_desc *layout;
    const uint32_t *steps;
};
struct onrep_world_desc {
    uint32_t size;
    uint32_t mode;
    double timeout;
    double loading_timeout;
    double connect_timeout;
    double admission_timeout;
    double unix_time;
    uint64_t player_id;
    const onrep_schema *schema;
    const onrep_allocator *allocator;
    onrep_log_fn log;
    void *log_context;
    onrep_event_fn on_event;
    void *user;
    const char *password;
    const uint8_t *secret_key;
    const uint8_t *pinned_key;
    const uint8_t *issuer_key;
    const void *ticket;
    void *reserved_ptr;
    uint32_t ticket_size;
    uint32_t flags;
    uint32_t tick_rate;
    uint32_t axes;
    uint32_t max_peers;
    uint32_t max_actors;
    uint32_t max_rpc_bytes;
    uint32_t max_queued_bytes;
    uint32_t send_bytes_per_second;
    uint32_t receive_bytes_per_second;
    uint32_t receive_rpcs_per_second;
    uint32_t max_pending_peers;
    double max_rewind;
};
const char *onrep_result_name(onrep_result result);
const char *onrep_reason_name(uint32_t reason);
onrep_actor onrep_spawn(onrep_world *world, uint32_t class_id, const onrep_spawn_desc *desc);
onrep_result onrep_destroy(onrep_world *world, onrep_actor actor);
onrep_result onrep_tear_off(onrep_world *world, onrep_actor actor);
int32_t onrep_exists(onrep_world *world, onrep_actor actor);
const void *onrep_read(onrep_world *world, onrep_actor actor);
void *onrep_write(onrep_world *world, onrep_actor actor);
onrep_result onrep_round(onrep_world *world, onrep_actor actor);
onrep_result onrep_bind(onrep_world *world, onrep_actor actor, void *state);
onrep_result onrep_bind_field(onrep_world *world, onrep_actor actor, uint32_t field, void *value,
    void *count);
onrep_result onrep_set_field_active(onrep_world *world, onrep_actor actor, uint32_t field, int32_t
    is_active);
uint32_t onrep_class_of(onrep_world *world, onrep_actor actor);
int32_t onrep_is_a(onrep_world *world, onrep_actor actor, uint32_t class_id);
uint32_t onrep_role_of(onrep_world *world, onrep_actor actor);
int32_t onrep_is_mine(onrep_world *world, onrep_actor actor);
onrep_peer onrep_owner_of(onrep_world *world, onrep_actor actor);
onrep_result onrep_set_owner(onrep_world *world, onrep_actor actor, onrep_peer owner);
onrep_actor onrep_parent_of(onrep_world *world, onrep_actor actor);
onrep_result onrep_set_parent(onrep_world *world, onrep_actor actor, onrep_actor parent);
void *onrep_user_of(onrep_world *world, onrep_actor actor);
onrep_result onrep_set_user(onrep_world *world, onrep_actor actor, void *user);
onrep_actor onrep_next_actor(onrep_world *world, uint32_t class_id, onrep_actor after);
onrep_actor onrep_next_owned(onrep_world *world, onrep_peer owner, onrep_actor after);
onrep_actor onrep_next_child(onrep_world *world, onrep_actor parent, onrep_actor after);
onrep_actor onrep_find_owned(onrep_world *world, onrep_peer owner, uint32_t class_id);
onrep_result onrep_set_element(onrep_world *world, onrep_actor actor, uint32_t field, const void
    *element);
onrep_result onrep_remove_element(onrep_world *world, onrep_actor actor, uint32_t field, int64_t
    key);
int32_t onrep_get_element(onrep_world *world, onrep_actor actor, uint32_t field, int64_t key, void
    *element);
uint32_t onrep_count_elements(onrep_world *world, onrep_actor actor, uint32_t field);
uint32_t onrep_list_elements(onrep_world *world, onrep_actor actor, uint32_t field, const void
    *after, void *elements, uint32_t capacity);
const onrep_event *onrep_poll(onrep_world *world);
onrep_result onrep_dispatch(onrep_world *world);
const char *onrep_explain(onrep_world *world, onrep_actor actor, uint32_t field, onrep_peer peer);
onrep_result onrep_set_jobs(onrep_world *world, const onrep_jobs_desc *desc);
onrep_result onrep_load_level(onrep_world *world, const onrep_level_desc *desc);
const char *onrep_level_name(const onrep_world *world);
onrep_actor onrep_find_placed(onrep_world *world, uint64_t key);
uint32_t onrep_placed_status_of(onrep_world *world, uint64_t key);
int32_t onrep_is_placed(onrep_world *world, onrep_actor actor, uint64_t *key);
double onrep_server_time(onrep_world *world);
uint64_t onrep_server_tick(onrep_world *world);
double onrep_view_time(onrep_world *world);
const void *onrep_view(onrep_world *world, onrep_actor actor);
onrep_result onrep_copy_actors(onrep_world *world, uint32_t class_id, int32_t is_view, uint32_t
    row_size, void *rows, uint64_t size, uint32_t *count);
onrep_result onrep_teleport(onrep_world *world, onrep_actor actor);
onrep_result onrep_move_owner(onrep_world *world, onrep_actor actor);
onrep_result onrep_give_input(onrep_world *world, onrep_actor actor, const void *input);
onrep_result onrep_run_steps(onrep_world *world);
const onrep_event *onrep_next_step(onrep_world *world);
onrep_result onrep_set_predicted(onrep_world *world, onrep_actor actor, int32_t is_predicted);
int32_t onrep_is_moved_here(onrep_world *world, onrep_actor actor);
onrep_result onrep_set_tolerance(onrep_world *world, uint32_t class_id, uint32_t field, double
    tolerance);
double onrep_get_tolerance(onrep_world *world, uint32_t class_id, uint32_t field);
onrep_actor onrep_predict_spawn(onrep_world *world, uint32_t class_id, const onrep_spawn_desc
    *desc);
const void *onrep_rewind(onrep_world *world, onrep_actor actor, onrep_peer peer);
const onrep_motion_stats *onrep_get_motion_stats(onrep_world *world);
uint32_t onrep_schema_write(const onrep_schema *schema, uint32_t format, void *buffer, uint32_t
    capacity, onrep_error *error);
onrep_schema *onrep_schema_read(const void *bytes, uint32_t size, const onrep_allocator *allocator,
    onrep_error *error);
onrep_result onrep_schema_compare(const onrep_schema *server, const onrep_schema *client, char
    *report, uint32_t capacity, onrep_error *error);
onrep_peer onrep_local_peer(const onrep_world *world);
onrep_peer onrep_next_peer(onrep_world *world, onrep_peer after);
uint64_t onrep_player_id_of(onrep_world *world, onrep_peer peer);
void *onrep_peer_user_of(onrep_world *world, onrep_peer peer);
onrep_result onrep_set_peer_user(onrep_world *world, onrep_peer peer, void *user);
int32_t onrep_is_ready(onrep_world *world, onrep_peer peer);
onrep_result onrep_set_ready(onrep_world *world, int32_t is_ready);
onrep_result onrep_admit(onrep_world *world, onrep_peer peer, uint64_t player_id);
onrep_result onrep_kick(onrep_world *world, onrep_peer peer, const char *text);
onrep_result onrep_set_budget(onrep_world *world, onrep_peer peer, uint32_t bytes_per_second);
onrep_result onrep_start_profile(onrep_world *world);
onrep_result onrep_stop_profile(onrep_world *world);
const onrep_profile *onrep_get_profile(onrep_world *world, onrep_peer peer);
const onrep_profile_row *onrep_get_profile_row(onrep_world *world, uint32_t index);
const char *onrep_format_profile(onrep_world *world, onrep_peer peer);
uint32_t onrep_start_recording(onrep_world *world, const onrep_recording_desc *desc);
const onrep_part *onrep_next_part(onrep_world *world, uint32_t recording);
onrep_result onrep_add_marker(onrep_world *world, uint32_t recording, const char *text);
onrep_result onrep_stop_recording(onrep_world *world, uint32_t recording);
onrep_result onrep_feed(onrep_world *world, const void *bytes, uint64_t size);
onrep_result onrep_seek(onrep_world *world, uint64_t tick);
onrep_result onrep_set_playback_speed(onrep_world *world, double speed);
const onrep_playback *onrep_get_playback(onrep_world *world);
const char *onrep_get_marker(onrep_world *world, uint32_t index, uint64_t *tick);
onrep_result onrep_set_group(onrep_world *world, onrep_actor actor, uint64_t group);
uint64_t onrep_group_of(onrep_world *world, onrep_actor actor);
onrep_result onrep_join_group(onrep_world *world, onrep_peer peer, uint64_t group);
onrep_result onrep_leave_group(onrep_world *world, onrep_peer peer, uint64_t group);
int32_t onrep_is_in_group(onrep_world *world, onrep_peer peer, uint64_t group);
onrep_result onrep_set_override(onrep_world *world, onrep_actor actor, onrep_peer peer, uint32_t
    mode);
onrep_result onrep_set_viewpoint(onrep_world *world, onrep_peer peer, uint32_t index, onrep_actor
    actor);
onrep_result onrep_set_radius(onrep_world *world, onrep_actor actor, double radius);
onrep_result onrep_set_priority(onrep_world *world, onrep_actor actor, double priority);
int32_t onrep_is_relevant(onrep_world *world, onrep_actor actor, onrep_peer peer);
onrep_result onrep_call(onrep_world *world, onrep_actor actor, uint32_t rpc, const void *args);
onrep_result onrep_call_peer(onrep_world *world, onrep_actor actor, uint32_t rpc, const void *args,
    onrep_peer peer);
onrep_result onrep_refuse_call(onrep_world *world, const char *text);
void *onrep_predict(onrep_world *world, onrep_actor actor);
const void *onrep_save(onrep_world *world, uint64_t *size);
onrep_result onrep_load(onrep_world *world, const void *bytes, uint64_t size, const onrep_level_desc
    *level);
onrep_result onrep_peek_file(const void *bytes, uint64_t size, onrep_file_info *info, onrep_error
    *error);
onrep_schema *onrep_schema_create(const onrep_schema_desc *desc, onrep_error *error);
void onrep_schema_destroy(onrep_schema *schema);
uint64_t onrep_schema_hash(const onrep_schema *schema);
uint32_t onrep_schema_class_count(const onrep_schema *schema);
const onrep_class_desc *onrep_schema_class(const onrep_schema *schema, uint32_t class_id,
    onrep_error *error);
const onrep_rpc_desc *onrep_class_rpc(const onrep_class_desc *type, uint32_t index, onrep_error
    *error);
const onrep_field_desc *onrep_struct_field(const onrep_struct_desc *layout, uint32_t index,
    onrep_error *error);
onrep_result onrep_random_bytes(void *bytes, uint32_t size, onrep_error *error);
const char *onrep_printable(const char *text, char *copy, uint32_t capacity);
onrep_result onrep_key_generate(uint32_t kind, uint8_t *secret_key, uint8_t *public_key, onrep_error
    *error);
onrep_result onrep_key_public(uint32_t kind, const uint8_t *secret_key, uint8_t *public_key,
    onrep_error *error);
onrep_result onrep_key_to_text(uint32_t kind, const uint8_t *key, char *text, uint32_t capacity,
    onrep_error *error);
onrep_result onrep_key_from_text(uint32_t kind, const char *text, uint8_t *key, onrep_error *error);
onrep_result onrep_ticket_issue(const onrep_ticket_desc *desc, uint8_t *ticket, uint32_t capacity,
    uint32_t *ticket_size, onrep_error *error);
onrep_result onrep_server_key(onrep_world *world, uint8_t *key);
const onrep_actor_settings *onrep_get_actor_settings(onrep_world *world, onrep_actor actor,
    onrep_peer peer);
const onrep_peer_settings *onrep_get_peer_settings(onrep_world *world, onrep_peer peer);
onrep_result onrep_listen(onrep_world *world);
onrep_result onrep_connect(onrep_world *world, const onrep_address *addresses, uint32_t count);
onrep_result onrep_set_unreachable(onrep_world *world, const char *text);
onrep_result onrep_set_time(onrep_world *world, double seconds);
onrep_result onrep_set_unix_time(onrep_world *world, double seconds);
double onrep_time(const onrep_world *world);
double onrep_next_tick_time(const onrep_world *world);
onrep_result onrep_receive(onrep_world *world, const onrep_address *from, const void *data, uint32_t
    size);
const onrep_datagram *onrep_next_datagram(onrep_world *world);
onrep_transport *onrep_transport_create(onrep_world *world);
void onrep_transport_destroy(onrep_transport *transport);
onrep_result onrep_transport_set_time(onrep_transport *transport, double seconds);
onrep_result onrep_transport_receive(onrep_transport *transport, const onrep_address *from, const
    void *data, uint32_t size);
onrep_result onrep_transport_receive_many(onrep_transport *transport, const onrep_address *from,
    const void *data, const uint32_t *sizes, uint32_t count);
const onrep_datagram *onrep_transport_next_datagram(onrep_transport *transport);
onrep_simulator *onrep_simulator_create(const onrep_simulator_desc *desc, onrep_error *error);
void onrep_simulator_destroy(onrep_simulator *simulator);
onrep_result onrep_simulator_add(onrep_simulator *simulator, onrep_world *world, onrep_error
    *error);
onrep_result onrep_simulator_remove(onrep_simulator *simulator, onrep_world *world, onrep_error
    *error);
onrep_result onrep_simulator_set_faults(onrep_simulator *simulator, onrep_world *client, const
    onrep_faults *to_client, const onrep_faults *to_server, onrep_error *error);
const onrep_faults *onrep_simulator_faults(const onrep_simulator *simulator, const onrep_world
    *client, int32_t is_to_server, onrep_error *error);
onrep_result onrep_simulator_advance(onrep_simulator *simulator, double seconds, onrep_error
    *error);
double onrep_simulator_time(const onrep_simulator *simulator);
const onrep_world_stats *onrep_get_world_stats(onrep_world *world);
const onrep_peer_stats *onrep_get_peer_stats(onrep_world *world, onrep_peer peer);
onrep_udp *onrep_udp_create(onrep_world *world, const onrep_udp_desc *desc);
void onrep_udp_destroy(onrep_udp *udp);
onrep_result onrep_udp_receive(onrep_udp *udp);
onrep_result onrep_udp_send(onrep_udp *udp);
onrep_result onrep_udp_wait(onrep_udp *udp, double seconds);
onrep_result onrep_udp_set_faults(onrep_udp *udp, const onrep_faults *faults);
const onrep_faults *onrep_udp_faults(const onrep_udp *udp);
uint32_t onrep_udp_port(const onrep_udp *udp);
onrep_result onrep_get_int(const void *data, const onrep_path *path, int64_t *value, onrep_error
    *error);
onrep_result onrep_set_int(void *data, const onrep_path *path, int64_t value, onrep_error *error);
onrep_result onrep_get_real(const void *data, const onrep_path *path, double *value, onrep_error
    *error);
onrep_result onrep_set_real(void *data, const onrep_path *path, double value, onrep_error *error);
onrep_result onrep_get_bytes(const void *data, const onrep_path *path, const void **bytes, uint32_t
    *length, onrep_error *error);
onrep_result onrep_set_bytes(void *data, const onrep_path *path, const void *bytes, uint32_t length,
    onrep_error *error);
onrep_result onrep_get_count(const void *data, const onrep_path *path, uint32_t *count, onrep_error
    *error);
onrep_result onrep_set_count(void *data, const onrep_path *path, uint32_t count, onrep_error
    *error);
uint32_t onrep_version(void);
onrep_world *onrep_world_create(const onrep_world_desc *desc, onrep_error *error);
onrep_result onrep_world_destroy(onrep_world *world);
const onrep_error *onrep_last_error(const onrep_world *world);
const onrep_world_desc *onrep_world_settings(const onrep_world *world);
void *onrep_world_user(const onrep_world *world);
int32_t onrep_is_server(const onrep_world *world);
uint32_t onrep_world_status(const onrep_world *world);
int32_t onrep_next_tick(onrep_world *world);
uint64_t onrep_current_tick(const onrep_world *world);
double onrep_tick_seconds(const onrep_world *world);
onrep_result onrep_close(onrep_world *world, const char *text);
]])
