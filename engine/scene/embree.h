// What differs between Embree 3 and 4.
#pragma once

#if MIRRORBOX_EMBREE >= 4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

namespace mirrorbox::embree {

#if MIRRORBOX_EMBREE >= 4

using Context = RTCRayQueryContext;
inline constexpr RTCSceneFlags allowFilters = RTC_SCENE_FLAG_FILTER_FUNCTION_IN_ARGUMENTS;

/// `filter` may be null. It is handed `context`.
inline void intersect(RTCScene scene, Context& context, RTCFilterFunctionN filter, RTCRayHit& query) {
    rtcInitRayQueryContext(&context);
    RTCIntersectArguments arguments;
    rtcInitIntersectArguments(&arguments);
    arguments.context = &context;
    arguments.filter = filter;
    if (filter != nullptr) arguments.flags = RTC_RAY_QUERY_FLAG_INVOKE_ARGUMENT_FILTER;
    rtcIntersect1(scene, &query, &arguments);
}

#else

using Context = RTCIntersectContext;
inline constexpr RTCSceneFlags allowFilters = RTC_SCENE_FLAG_CONTEXT_FILTER_FUNCTION;

inline void intersect(RTCScene scene, Context& context, RTCFilterFunctionN filter, RTCRayHit& query) {
    rtcInitIntersectContext(&context);
    context.filter = filter;
    rtcIntersect1(scene, &context, &query);
}

#endif

}  // namespace mirrorbox::embree
