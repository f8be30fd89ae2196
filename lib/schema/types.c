/* The table of field types, and the shapes of their lanes. */
#include "schema/types.h"

const onr_type *onr_type_of(uint32_t type) {
    static const onr_type types[] = {
        [ONREP_BOOL] = {"ONREP_BOOL", onr_prepare_integer, ONR_FAMILY_BOOL, 1, 1},
        [ONREP_I8] = {"ONREP_I8", onr_prepare_integer, ONR_FAMILY_SIGNED, 1, 1},
        [ONREP_U8] = {"ONREP_U8", onr_prepare_integer, ONR_FAMILY_UNSIGNED, 1, 1},
        [ONREP_I16] = {"ONREP_I16", onr_prepare_integer, ONR_FAMILY_SIGNED, 2, 1},
        [ONREP_U16] = {"ONREP_U16", onr_prepare_integer, ONR_FAMILY_UNSIGNED, 2, 1},
        [ONREP_I32] = {"ONREP_I32", onr_prepare_integer, ONR_FAMILY_SIGNED, 4, 1},
        [ONREP_U32] = {"ONREP_U32", onr_prepare_integer, ONR_FAMILY_UNSIGNED, 4, 1},
        [ONREP_I64] = {"ONREP_I64", onr_prepare_integer, ONR_FAMILY_SIGNED, 8, 1},
        [ONREP_U64] = {"ONREP_U64", onr_prepare_integer, ONR_FAMILY_UNSIGNED, 8, 1},
        [ONREP_F32] = {"ONREP_F32", onr_prepare_real, ONR_FAMILY_REAL, 4, 1},
        [ONREP_F64] = {"ONREP_F64", onr_prepare_real, ONR_FAMILY_REAL, 8, 1},
        [ONREP_VEC2] = {"ONREP_VEC2", onr_prepare_real, ONR_FAMILY_REAL, 8, 2},
        [ONREP_VEC3] = {"ONREP_VEC3", onr_prepare_real, ONR_FAMILY_REAL, 12, 3},
        [ONREP_ANGLE] = {"ONREP_ANGLE", onr_prepare_angle, ONR_FAMILY_REAL, 4, 1},
        [ONREP_QUAT] = {"ONREP_QUAT", onr_prepare_quaternion, ONR_FAMILY_REAL, 16, 4},
        [ONREP_ACTOR] = {"ONREP_ACTOR", onr_prepare_reference, ONR_FAMILY_REFERENCE, 8, 1},
        [ONREP_PEER] = {"ONREP_PEER", onr_prepare_reference, ONR_FAMILY_REFERENCE, 8, 1},
        [ONREP_STRING] = {"ONREP_STRING", onr_prepare_string, ONR_FAMILY_BYTES, 0, 1},
        [ONREP_BYTES] = {"ONREP_BYTES", onr_prepare_bytes, ONR_FAMILY_BYTES, 0, 1},
        [ONREP_STRUCT] = {"ONREP_STRUCT", onr_prepare_struct, ONR_FAMILY_STRUCT, 0, 1},
        [ONREP_DVEC2] = {"ONREP_DVEC2", onr_prepare_real, ONR_FAMILY_REAL, 16, 2},
        [ONREP_DVEC3] = {"ONREP_DVEC3", onr_prepare_real, ONR_FAMILY_REAL, 24, 3},
        [ONREP_COLLECTION] = {"ONREP_COLLECTION", onr_prepare_struct, ONR_FAMILY_STRUCT, 0, 1},
    };
    return type > 0 && type < ONREP_COUNT(types) ? &types[type] : NULL;
}

void onr_describe_numbers(const onr_field *field, onr_lane_kind kind, onr_lane *lanes) {
    uint64_t span = field->scale.span;
    for (uint32_t i = 0; i < field->components; i++) {
        *lanes++ = onr_lane_of((uint32_t)ONR_MIN(span, UINT32_MAX), kind);
        if (span > UINT32_MAX) *lanes++ = onr_lane_of((uint32_t)(span >> 32), kind);
    }
}

void onr_describe_field(const onr_field *field, onr_lane *lanes) {
    uint32_t described = field->head_lanes + field->element_lanes;
    memcpy(lanes, field->shape, described * sizeof *lanes);
    for (uint32_t i = described; i < field->lane_count; i++)
        lanes[i] = lanes[i - field->element_lanes];
}
