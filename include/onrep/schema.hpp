/// @file
/// A list of classes with their handlers, and the schema that is built from it.
#ifndef ONREP_SCHEMA_HPP
#define ONREP_SCHEMA_HPP

#include <cstdio>

#include "callbacks.hpp"
#include "event.hpp"
#include "layout.hpp"

namespace onrep {
namespace detail {

struct declared_class {
    onrep_class_desc options;
    uint64_t key;
    uint32_t base; /* its id, or ONREP_NO_INDEX */
    std::shared_ptr<layout> state;
};

struct declared_handler {
    uint32_t class_id;
    hook which;
    uint32_t index;
    std::shared_ptr<handler> run;
};

} // namespace detail

template <class Classes = void> class schema;

/// The classes of a schema, each after its base, and this program's handlers for them.
///
/// A handler is a lambda or a function; a member function of the state; or a member function and
/// then a pointer to its object. It takes the actor, then what each method names, then the event,
/// and may leave out the last ones. The state's own may leave out the actor too. A derived class
/// has its base's until it is given its own; one with an input of its own needs its own step.
template <class... Classes> class classes {
  public:
    /// With the RPC's arguments.
    template <class T, class Args, class... Handler> classes &on_rpc(Handler... handler) {
        return add<T, detail::hook_rpc, rpc_index<T, Args>()>(arguments<Args>,
                                                              std::move(handler)...);
    }
    /// With the RPC's arguments. It returns whether the call may run.
    template <class T, class Args, class... Handler> classes &validate(Handler... handler) {
        return add<T, detail::hook_validate, rpc_index<T, Args>()>(arguments<Args>,
                                                                   std::move(handler)...);
    }
    /// With the field's old value. For a derived class alone, name it: `on_rep<&boss::life, boss>`.
    template <auto Member, class T = detail::owner_of<Member>, class... Handler>
    classes &on_rep(Handler... handler) {
        return add<T, detail::hook_on_rep, field_index<Member, T>()>(
            old_value<detail::value_of<Member>>, std::move(handler)...);
    }
    /// With an element_change, for each element event of the field.
    template <auto Member, class T = detail::owner_of<Member>, class... Handler>
    classes &on_element(Handler... handler) {
        return add<T, detail::hook_element, field_index<Member, T>()>(change<Member, T>,
                                                                      std::move(handler)...);
    }
    /// With the input, if the class has one.
    template <class T, class... Handler> classes &on_step(Handler... handler) {
        if constexpr (detail::inputs_of<T>::count == 0)
            return add<T, detail::hook_step>(nullptr, std::move(handler)...);
        else
            return add<T, detail::hook_step>(arguments<detail::input_of<T>>, std::move(handler)...);
    }
    /// With the state that the owner has written. It returns whether the write is taken.
    template <class T, class... Handler> classes &validate_write(Handler... handler) {
        return add<T, detail::hook_validate_write>(arguments<T>, std::move(handler)...);
    }
    template <class T, class... Handler> classes &on_spawn(Handler... handler) {
        return add<T, detail::hook_spawn>(nullptr, std::move(handler)...);
    }
    template <class T, class... Handler> classes &on_despawn(Handler... handler) {
        return add<T, detail::hook_despawn>(nullptr, std::move(handler)...);
    }
    template <class T, class... Handler> classes &on_role(Handler... handler) {
        return add<T, detail::hook_role>(nullptr, std::move(handler)...);
    }
    template <class T, class... Handler> classes &on_relevancy(Handler... handler) {
        return add<T, detail::hook_relevancy>(nullptr, std::move(handler)...);
    }
    /// With the former owner. It implies ONREP_NOTIFY_RELATIONS.
    template <class T, class... Handler> classes &on_owner(Handler... handler) {
        return add<T, detail::hook_owner>(old_value<peer>, std::move(handler)...);
    }
    /// With the former parent, as a ref. It implies ONREP_NOTIFY_RELATIONS.
    template <class T, class... Handler> classes &on_parent(Handler... handler) {
        return add<T, detail::hook_parent>(old_value<ref<>>, std::move(handler)...);
    }

    /// The id of a class, for the C API.
    template <class T> static constexpr uint32_t id_of() {
        constexpr uint32_t id = detail::ids<Classes...>::template index_of<T>();
        static_assert(id != ONREP_NO_INDEX, "onrep: this class is not among the onrep::classes");
        return id;
    }

  private:
    template <class> friend class schema;
    std::vector<detail::declared_handler> handlers_;

    template <class T> static detail::declared_class declare() {
        using base = detail::base_of<T>;
        static_assert(((!std::is_base_of_v<Classes, T> || std::is_same_v<Classes, T> ||
                        std::is_base_of_v<Classes, base>)&&...),
                      "onrep: a class that derives from another names it: describe<boss, enemy>");
        uint32_t base_id = ONREP_NO_INDEX;
        if constexpr (!std::is_void_v<base>) {
            static_assert(id_of<base>() < id_of<T>(), "onrep: list a class after its base");
            base_id = id_of<base>();
        }
        return {description<T>::describe().options, detail::class_key<T>, base_id,
                detail::layout::of<T>()};
    }

    template <class Args>
    static constexpr auto arguments =
        [](const event &raw) -> const Args & { return detail::arguments_in<Args>(*raw.raw_); };
    template <class Value>
    static constexpr auto old_value =
        [](const event &raw) -> const Value & { return detail::old_value_in<Value>(*raw.raw_); };
    template <auto Member, class T>
    static constexpr auto change = [](const event &raw) { return raw.change<Member, T>(); };

    /* `payload` makes the handler's second argument from the event, or is null. `Index` is a
     * constant so that two functions with one signature still get callbacks of their own. */
    template <class T, detail::hook Which, uint32_t Index = 0, class Payload, class Function,
              class... Object>
    classes &add(Payload payload, Function function, Object... object) {
        static_assert(sizeof...(Object) <= 1 && (std::is_pointer_v<Object> && ...),
                      "onrep: only a pointer to its object may follow a handler");
        auto run = [payload, function = std::move(function), objects = std::make_tuple(object...)](
                       onrep_world *world, const onrep_event &raw) mutable {
            auto call = [&] {
                auto &&target = detail::callable(function);
                actor<T> self(world, raw.actor);
                event whole(world, &raw);
                if constexpr (std::is_null_pointer_v<Payload>) {
                    static_cast<void>(payload);
                    return detail::call_handler(target, objects, self, whole);
                } else {
                    return detail::call_handler(target, objects, self, payload(whole), whole);
                }
            };
            if constexpr (detail::is_validator(Which)) {
                static_assert(std::is_same_v<decltype(call()), bool>,
                              "onrep: a validator returns bool");
                return call();
            } else {
                call();
                return true;
            }
        };
        handlers_.push_back(
            {id_of<T>(), Which, Index, detail::make_handler<Which>(std::move(run))});
        return *this;
    }
};

/// A schema with its handlers. Copies share it, and so does each world. Only an onrep::world can
/// run those handlers, so do not give it to onrep_world_create. `schema<>` may have any classes.
template <> class schema<void> {
  public:
    /// Test it afterwards, and see error().
    template <class... Classes>
    explicit schema(const classes<Classes...> &list, const onrep_allocator *allocator = nullptr) {
        build({list.template declare<Classes>()...}, list.handlers_, allocator);
    }

    /// Null if it could not be built.
    operator const onrep_schema *() const {
        return data_ ? data_->raw.get() : nullptr;
    }
    const onrep_error &error() const {
        return error_;
    }
    uint64_t hash() const {
        return onrep_schema_hash(*this);
    }
    /// Empty if it fails. JSON has its terminator.
    std::vector<uint8_t> write(onrep_schema_format format, onrep_error *error = nullptr) const {
        uint32_t size = onrep_schema_write(*this, format, nullptr, 0, error);
        std::vector<uint8_t> bytes(size);
        if (size > 0) bytes.resize(onrep_schema_write(*this, format, bytes.data(), size, error));
        return bytes;
    }
    /// With this as the server's.
    onrep_result compare(const onrep_schema *client, char *report = nullptr, uint32_t capacity = 0,
                         onrep_error *error = nullptr) const {
        return onrep_schema_compare(*this, client, report, capacity, error);
    }
    uint32_t class_count() const {
        return onrep_schema_class_count(*this);
    }
    const onrep_class_desc *class_desc(uint32_t class_id, onrep_error *error = nullptr) const {
        return onrep_schema_class(*this, class_id, error);
    }

  private:
    template <class> friend class world;
    std::shared_ptr<const detail::schema_data> data_;
    onrep_error error_{};

    static void gather_handlers(detail::schema_data &data, uint32_t id, uint32_t base,
                                uint64_t input_key,
                                const std::vector<detail::declared_handler> &handlers) {
        if (base != ONREP_NO_INDEX) data.classes[id] = data.classes[base];
        uint64_t inherited_key = std::exchange(data.classes[id].input_key, input_key);
        if (inherited_key != input_key) {
            data.classes[id].by_hook[detail::hook_step].clear();
            data.replaces_inputs |= inherited_key != 0;
        }
        for (const detail::declared_handler &declared : handlers) {
            if (declared.class_id != id) continue;
            auto &list = data.classes[id].by_hook[declared.which];
            if (list.size() <= declared.index) list.resize(declared.index + 1);
            list[declared.index] = declared.run.get();
            data.handlers.push_back(declared.run);
        }
    }

    /* What has no handler gets no callback, and so is polled or goes to the world's. */
    static void set_callbacks(onrep_class_desc &type, detail::layout &state,
                              const detail::class_handlers &own) {
        using namespace detail;
        for (uint32_t i = 0; i < state.fields.size(); i++) {
            onrep_field_desc &field = state.fields[i];
            field.on_rep = own.callback(hook_on_rep, i);
            if (own.find(hook_element, i) || (field.on_rep && field.key))
                field.on_rep = on_keyed_field;
        }
        for (uint32_t i = 0; i < state.rpcs.size(); i++) {
            state.rpcs[i].handler = own.callback(hook_rpc, i);
            state.rpcs[i].validate = own.validator(hook_validate, i);
        }
        type.on_spawn = own.callback(hook_spawn);
        type.on_despawn = own.callback(hook_despawn);
        type.on_role = own.callback(hook_role);
        type.on_relevancy = own.callback(hook_relevancy);
        type.on_step = own.callback(hook_step);
        type.validate_write = own.validator(hook_validate_write);
        if (own.find(hook_owner) || own.find(hook_parent)) type.flags |= ONREP_NOTIFY_RELATIONS;
    }

    void build(const std::vector<detail::declared_class> &list,
               const std::vector<detail::declared_handler> &handlers,
               const onrep_allocator *allocator) {
        auto data = std::make_shared<detail::schema_data>();
        uint32_t places = 2;
        while (places < 2 * list.size()) places *= 2;
        data->places.resize(places);
        data->table = {data->places.data(), places - 1};
        data->classes.resize(list.size());
        std::vector<onrep_class_desc> types;
        for (uint32_t id = 0; id < list.size(); id++) {
            const detail::declared_class &declared = list[id];
            detail::layout &state = *declared.state;
            onrep_class_desc &type = types.emplace_back(declared.options);
            if (!state.has_bases_first) {
                error_.code = ONREP_ERROR_SCHEMA;
                std::snprintf(error_.message, sizeof error_.message,
                              "class \"%s\": the base that it names must be its first", type.name);
                return;
            }
            data->table.place_of(declared.key) = {declared.key, id};
            gather_handlers(*data, id, declared.base, state.input_key, handlers);
            set_callbacks(type, state, data->classes[id]);
            data->notifies_relations |= (type.flags & ONREP_NOTIFY_RELATIONS) != 0;
            if (declared.base != ONREP_NO_INDEX) type.base = list[declared.base].options.name;
            type.state = &state.whole;
            type.defaults = state.defaults.get();
            type.input = state.input;
            type.rpcs = state.rpcs.data();
            type.rpc_count = static_cast<uint32_t>(state.rpcs.size());
        }
        onrep_schema_desc whole = {sizeof whole, static_cast<uint32_t>(types.size()), types.data(),
                                   allocator};
        data->raw.reset(onrep_schema_create(&whole, &error_));
        if (data->raw) data_ = data;
    }
};

/// A schema whose type names its onrep::classes, as that of its worlds then does. As the first
/// argument of a declaration, gcc needs braces: `onrep::world world(onrep::schema{classes}, mode)`.
template <class Classes> class schema : public schema<> {
  public:
    explicit schema(const Classes &list, const onrep_allocator *allocator = nullptr)
        : schema<>(list, allocator) {
    }
};

/// Owns a schema that was written as ONREP_SCHEMA_BYTES, to compare or inspect. It has no handlers.
class stored_schema {
  public:
    stored_schema(const void *bytes, uint32_t size, const onrep_allocator *allocator = nullptr)
        : raw_(onrep_schema_read(bytes, size, allocator, &error_)) {
    }

    /// Null if it could not be read.
    operator const onrep_schema *() const {
        return raw_.get();
    }
    const onrep_error &error() const {
        return error_;
    }

  private:
    onrep_error error_{};
    detail::owned<onrep_schema, onrep_schema_destroy> raw_;
};

} // namespace onrep

#endif
