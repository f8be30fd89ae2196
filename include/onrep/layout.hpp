/// @file
/// Turns descriptions into the C API's descriptors. A game uses none of it.
#ifndef ONREP_LAYOUT_HPP
#define ONREP_LAYOUT_HPP

#include <memory>
#include <vector>

#include "describe.hpp"

namespace onrep::detail {

inline uint32_t bytes_between(const void *start, const void *member) {
    return static_cast<uint32_t>(static_cast<const char *>(member) -
                                 static_cast<const char *>(start));
}

/* One struct with all that it inherits, each field and RPC at its index. It does not move. */
class layout {
  public:
    desc<onrep_struct_desc> whole;
    std::vector<onrep_field_desc> fields;
    std::vector<onrep_rpc_desc> rpcs;
    const onrep_struct_desc *input = nullptr;
    uint64_t input_key = 0;
    std::shared_ptr<const void> defaults;
    bool has_bases_first = true;

    template <class T> static std::shared_ptr<layout> of() {
        auto made = std::make_shared<layout>();
        auto defaults = std::make_shared<T>();
        made->fields.resize(fields_of<T>::count);
        made->rpcs.resize(rpcs_of<T>::count);
        made->add_items<T>(*defaults, *defaults);
        made->defaults = defaults;
        made->whole.name = description<T>::describe().options.name;
        made->whole.struct_size = sizeof(T);
        made->whole.field_count = fields_of<T>::count;
        made->whole.fields = made->fields.data();
        return made;
    }

  private:
    std::vector<std::shared_ptr<layout>> nested_;

    template <class T> const onrep_struct_desc *nest() {
        static_assert(rpcs_of<T>::count + inputs_of<T>::count == 0,
                      "onrep: only a class has RPCs or an input, and this struct is used as a "
                      "field, as arguments or as an input");
        nested_.push_back(of<T>());
        return &nested_.back()->whole;
    }

    template <class Part, class T> void add_items(const T &object, const Part &part) {
        if constexpr (!std::is_void_v<base_of<Part>>) add_items<base_of<Part>>(object, part);
        has_bases_first = has_bases_first && bytes_between(&object, &part) == 0;
        std::apply([&](const auto &...items) { (add(object, items), ...); },
                   description<Part>::describe().items);
    }

    template <class T, auto Member, uint32_t Type, auto Count>
    void add(const T &object, const field_item<Member, Type, Count> &item) {
        static_assert(std::is_base_of_v<owner_of<Member>, T>,
                      "onrep: this field is a member of another struct");
        using shape = typename field_item<Member, Type, Count>::shape;
        onrep_field_desc &field = fields[field_index<Member, T>()] = item.options;
        field.offset = bytes_between(&object, &(object.*Member));
        if constexpr (shape::type == ONREP_STRUCT) field.members = nest<typename shape::value>();
        if constexpr (shape::type == ONREP_COLLECTION) {
            field.offset = field.element_size = 0;
            field.members = nest<element_of<typename shape::value>>();
        }
        if constexpr (!std::is_null_pointer_v<decltype(Count)>) {
            field.count_offset = bytes_between(&object, &(object.*Count));
            field.count_size = sizeof(object.*Count);
        }
    }

    template <class T, class Args> void add(const T &, const rpc_item<Args> &item) {
        onrep_rpc_desc &added = rpcs[rpc_index<T, Args>()] = item.options;
        if constexpr (!std::is_empty_v<Args>) added.args = nest<Args>();
    }

    template <class T, class Input> void add(const T &, const onrep::input<Input> &) {
        input = nest<input_of<T>>();
        input_key = class_key<input_of<T>>;
    }
};

} // namespace onrep::detail

#endif
